// Where a target's results go: to the campaign that runs it, or, when it is run
// directly, to libFuzzer.

#ifndef LOOPFUZZ_FUZZERS_ENGINE_REPORTER_H
#define LOOPFUZZ_FUZZERS_ENGINE_REPORTER_H

#include "fuzzers/engine/Scheduler.h"
#include "harness/checker/Checker.h"

namespace loopfuzz {

class Reporter {
public:
  virtual ~Reporter() = default;

  /// May wait, or end the process.
  virtual void beforeExecution() {}
  virtual void count(llvm::StringRef pass, const Outcome &outcome) {}
  /// Whether no case of this pass has yet been kept for one of these excuses.
  virtual bool wantsExample(llvm::StringRef pass, const Outcome &outcome) {
    return false;
  }
  virtual void keepExample(const Case &subject, const Outcome &outcome) {}
  /// Gets a sample of the findings, and of loopfuzz's own crashes. An
  /// introduced one passes on the build that this one is compared with.
  virtual void report(const Outcome &failure, bool isIntroduced) = 0;
};

/// Aborts on a finding that no lit test in `regressions` records as open.
std::unique_ptr<Reporter> makeAbortingReporter(Checker &checker,
                                               llvm::StringRef regressions);

struct CampaignFolders {
  /// For failing cases, and for cases with a difference that a rule excuses.
  std::string samples, examples;
};

/// Saves samples, and runs only while the campaign lets it.
std::unique_ptr<Reporter> makeCampaignReporter(Checker &checker,
                                               Scheduler &scheduler,
                                               const CampaignFolders &folders);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_ENGINE_REPORTER_H
