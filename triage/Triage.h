// From a case that fails to a finding: confirmed, reduced and signed.

#ifndef LOOPFUZZ_TRIAGE_TRIAGE_H
#define LOOPFUZZ_TRIAGE_TRIAGE_H

#include "harness/checker/Checker.h"

#include <chrono>

namespace loopfuzz {

class BuildPair;

struct Finding {
  /// Of the reduced case, in a fresh process.
  Outcome outcome;
  std::string signature;
  unsigned ops;
};

/// Reduces a confirmed outcome, keeping its kind, pass and symptom, and keeping
/// a defined input defined. With `builds`, the other build passes every step.
llvm::Expected<Finding> reduceFinding(
    Checker &checker, const Outcome &confirmed, std::chrono::seconds budget,
    llvm::function_ref<void(const Case &, unsigned ops)> onProgress = nullptr,
    BuildPair *builds = nullptr);

} // namespace loopfuzz

#endif // LOOPFUZZ_TRIAGE_TRIAGE_H
