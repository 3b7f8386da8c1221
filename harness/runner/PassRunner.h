// Runs one pass, in a worker: with the built-in passes or with another tool.

#ifndef LOOPFUZZ_HARNESS_RUNNER_PASSRUNNER_H
#define LOOPFUZZ_HARNESS_RUNNER_PASSRUNNER_H

#include "harness/outcome/Outcome.h"
#include "harness/sandbox/Worker.h"

namespace loopfuzz {

/// In memory, as text, or both.
struct IR {
  /// Null before the text is read, and if only another tool can read it.
  Module module;
  std::optional<std::string> text;
};

/// How much of the worker's state a built-in pass runs on.
enum class Setup : char {
  /// The pass object of its last run. Setting up a pass can cost more than
  /// running it: canonicalize collects the patterns of every dialect.
  Reused,
  /// A new pass object.
  Fresh,
  /// A new context too, with no dialect loaded ahead, as in mlir-opt.
  Bare
};

struct RunOptions {
  /// The CPU seconds after which a pass hangs on a small case.
  double baseTimeLimit = 8;
  Setup setup = Setup::Fresh;
  bool collectsCoverage = false;
};

struct PassRun {
  /// Set if the pass left no valid IR, or the input could not be read.
  std::optional<Verdict> failure;
  /// The output has a text if the input has one.
  IR input, output;
  Coverage coverage;
};

/// It must outlive the results of its runs.
class PassRunner {
public:
  virtual ~PassRunner() = default;

  /// Nests a pass that was named without the op that it runs on. Fails if there
  /// is no such pass or option.
  virtual llvm::Error resolve(PassCall &call) = 0;

  virtual PassRun run(IR input, const PassCall &call) = 0;
};

/// On IR that has no text, a pass survives a failed assertion. The verdict is
/// then a bare `Crash`, which the worker's record of death describes.
std::unique_ptr<PassRunner> makeBuiltinRunner(Worker &worker,
                                              RunOptions options);

/// `tool` is the path of a program like mlir-opt. It needs the IR's text.
std::unique_ptr<PassRunner> makeToolRunner(Worker &worker, llvm::StringRef tool,
                                           RunOptions options);

/// Whether a built-in pass's source file was compiled as code under test, with
/// assertions and sanitizers. It clears the coverage counters.
bool isInstrumented(const PassCall &call);

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_RUNNER_PASSRUNNER_H
