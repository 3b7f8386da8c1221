// A signature names a fault: the same across runs, builds and line numbers.

#ifndef LOOPFUZZ_TRIAGE_SIGNATURES_SIGNATURE_H
#define LOOPFUZZ_TRIAGE_SIGNATURES_SIGNATURE_H

#include "harness/checker/Checker.h"

namespace loopfuzz {

/// A crash has its signature at once. Other kinds get theirs from the reduced
/// case.
std::optional<std::string> getImmediateSignature(const Verdict &verdict);

/// What failures that look alike have in common before they are reduced.
std::string getRoughSignature(const Outcome &failure);

/// The one name of the crashes or the verifier's messages that a fault can give
/// in place of each other. Any other signature stays as it is.
std::string generalizeSignature(llvm::StringRef signature);

/// Whether two failures differ in no more than chance can explain.
bool mayShareCause(const Outcome &a, const Outcome &b);

/// Whether a miscompile shows only in runs where some loop has no iteration.
bool needsEmptyLoop(Checker &checker, const Outcome &miscompile, Effort effort);

std::string computeSignature(Checker &checker, const Outcome &reduced);

} // namespace loopfuzz

#endif // LOOPFUZZ_TRIAGE_SIGNATURES_SIGNATURE_H
