// Runs a case one pass at a time, and asks the oracles after each. Fuzzing,
// reproducing and reducing all go through here.

#ifndef LOOPFUZZ_HARNESS_CHECKER_CHECKER_H
#define LOOPFUZZ_HARNESS_CHECKER_CHECKER_H

#include "harness/checker/PassCheck.h"
#include "harness/sandbox/Sandbox.h"

namespace loopfuzz {

class Checker {
public:
  /// `tool` is the path of a program that runs the passes in place of the
  /// built-in ones.
  explicit Checker(std::string tool = "");

  /// Gives each pass its nesting. Fails if a pass or an option does not exist.
  llvm::Error resolve(Pipeline &pipeline);

  Outcome check(const Case &subject, const Request &request);

  /// Checks the case that `maker.makeDraft(Worker &)` gives, which is never
  /// printed. So the outcome holds no IR, and the oracles that need text are
  /// not asked. A failure is only a hint, until `check` has seen it.
  template <typename Maker>
  Outcome screen(const Maker &maker, const Request &request) {
    auto job = [](Worker &worker, const Maker &maker, const Request &request) {
      notePass("");
      return checkDraft(worker, maker.makeDraft(worker), request);
    };
    return explainScreening(sandbox.call(+job, maker, request), request);
  }

  /// Checks thoroughly, in a process that has run nothing else.
  Outcome confirm(const Case &subject);

  /// Whether the interpreter finds arguments on which the IR is defined.
  bool isDefined(llvm::StringRef ir, Effort effort);

  /// Whether assertions and sanitizers watch a built-in pass.
  bool isInstrumented(const PassCall &call);

  bool usesTool() const { return !tool.empty(); }
  Sandbox &getSandbox() { return sandbox; }

  /// The verdict on a worker that died in a job of loopfuzz's own.
  Verdict describeOwnCrash() const;

private:
  Outcome checkAsSpelled(const Case &step, const Request &request);
  Outcome checkInAnySpelling(const Case &step, const Request &request);
  Outcome explainScreening(std::optional<Outcome> outcome,
                           const Request &request);
  Verdict describeDeath(Phase phase, llvm::StringRef pass,
                        const Request &request) const;

  Sandbox sandbox;
  std::string tool;
  bool hasSurvivedCrash = false;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_CHECKER_CHECKER_H
