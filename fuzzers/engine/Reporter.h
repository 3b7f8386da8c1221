// Where a target's results go: to the campaign that runs it, or, when it is run
// directly, to libFuzzer.

#ifndef LOOPFUZZ_FUZZERS_ENGINE_REPORTER_H
#define LOOPFUZZ_FUZZERS_ENGINE_REPORTER_H

#include "fuzzers/engine/Scheduler.h"
#include "harness/Checker.h"

namespace loopfuzz {

class Reporter {
public:
  virtual ~Reporter() = default;

  /// May wait, or end the process.
  virtual void beforeExecution() {}
  virtual void count(llvm::StringRef pass, const Outcome &outcome) {}
  /// Gets a sample of the findings, and of loopfuzz's own crashes.
  virtual void report(const Outcome &failure) = 0;
};

/// Aborts on a finding that no lit test in `regressions` records as open.
std::unique_ptr<Reporter> makeAbortingReporter(Checker &checker,
                                               llvm::StringRef regressions);

/// Saves samples in a folder, and runs only while the campaign lets it.
std::unique_ptr<Reporter> makeCampaignReporter(Checker &checker,
                                               Scheduler &scheduler,
                                               llvm::StringRef samples);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_ENGINE_REPORTER_H
