// Runs a case one pass at a time, and asks the oracles after each. Fuzzing,
// reproducing and reducing all go through here.

#ifndef LOOPFUZZ_HARNESS_CHECKER_H
#define LOOPFUZZ_HARNESS_CHECKER_H

#include "harness/Draft.h"
#include "harness/Outcome.h"
#include "harness/interpreter/Refinement.h"
#include "harness/sandbox/Sandbox.h"

namespace loopfuzz {

struct Rigor {
  Effort effort;
  /// The CPU seconds after which a pass hangs on a small case.
  double patience;
  /// Whether to collect coverage, and to set each pass up only once.
  bool fuzzing = false;
  /// If set, the oracles that report other kinds are not asked.
  std::optional<Kind> only;
  /// Whether each pass gets a new context, with no dialect loaded ahead.
  bool bare = false;

  static Rigor forFuzzing() { return {Effort::Quick, 0.25, true}; }
  static Rigor forConfirming() { return {Effort::Thorough, 8}; }
};

/// In a worker, makes the case that a request describes.
using Drafter = Draft (*)(mlir::MLIRContext &context, const Message &request);

class Checker {
public:
  /// `tool` is the path of a program that runs the passes in place of the
  /// built-in ones.
  explicit Checker(std::string tool = "");

  /// Gives each pass its nesting. Fails if a pass or an option does not exist.
  llvm::Error resolve(Pipeline &pipeline);

  Outcome check(const Case &subject, const Rigor &rigor);

  /// A fuzzing check of a case that is never printed, by the oracles that need
  /// no text. The outcome holds no IR, and blames a pass by its name alone.
  /// A failure is only a hint, until `check` has seen it.
  Outcome screen(Drafter drafter, Message request);

  /// Checks thoroughly, in a process that has run nothing else.
  Outcome confirm(const Case &subject);

  /// Whether the interpreter finds arguments on which the IR is defined.
  bool isDefined(llvm::StringRef ir, Effort effort);

  /// Whether assertions and sanitizers watch a built-in pass.
  bool isInstrumented(const PassCall &call);

  Sandbox &getSandbox() { return sandbox; }

  /// The verdict on a worker that died in a job of loopfuzz's own.
  Verdict describeOwnCrash() const;

private:
  Outcome checkAsSpelled(const std::string &ir, const PassCall &call,
                         const Rigor &rigor);
  Outcome checkPass(const std::string &ir, const PassCall &call,
                    const Rigor &rigor);
  Verdict describeDeath(const PassCall &call, const Rigor &rigor) const;

  Sandbox sandbox;
  std::string tool;
  bool hasSurvivedCrash = false;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_CHECKER_H
