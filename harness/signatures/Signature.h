// A signature names a fault: the same across runs, builds and line numbers.

#ifndef LOOPFUZZ_HARNESS_SIGNATURES_SIGNATURE_H
#define LOOPFUZZ_HARNESS_SIGNATURES_SIGNATURE_H

#include "harness/Checker.h"

namespace loopfuzz {

/// A crash has its signature at once. Other kinds get theirs from the reduced
/// case.
std::optional<std::string> getImmediateSignature(const Verdict &verdict);

/// Whether two failures differ in no more than chance can explain.
bool mayShareCause(const Outcome &a, const Outcome &b);

std::string computeSignature(Checker &checker, const Outcome &reduced);

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_SIGNATURES_SIGNATURE_H
