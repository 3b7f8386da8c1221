// Runs one pass, in a worker: with the built-in passes or with another tool.

#ifndef LOOPFUZZ_HARNESS_RUNNER_PASSRUNNER_H
#define LOOPFUZZ_HARNESS_RUNNER_PASSRUNNER_H

#include "harness/Context.h"
#include "harness/Outcome.h"

namespace loopfuzz {

struct PassRun {
  /// Set if the pass left no valid IR, or the input could not be read.
  std::optional<Verdict> failure;
  /// Null where another tool reads IR that this MLIR cannot.
  Module input, output;
  std::string outputText;
  /// The coverage counters that the pass hit.
  std::string counters;
};

class PassRunner {
public:
  virtual ~PassRunner() = default;

  /// Nests a pass that was named without the op that it runs on. Fails if there
  /// is no such pass or option.
  virtual llvm::Error resolve(PassCall &call) = 0;

  /// `patience` is the time after which a pass hangs on a small case.
  virtual PassRun run(llvm::StringRef ir, const PassCall &call,
                      double patience) = 0;

  /// For the crash alone. A tool has a new context for every run anyway.
  virtual void runInNewContext(llvm::StringRef ir, const PassCall &call,
                               double patience) {}
};

/// With `fuzzing` it collects counters, and keeps passes set up between runs.
std::unique_ptr<PassRunner> makeBuiltinRunner(mlir::MLIRContext &context,
                                              bool fuzzing);

/// Runs a built-in pass as fuzzing does, and leaves its output unprinted. It
/// may survive a crash, which the worker's record of death then describes.
PassRun runUnprinted(Module module, const PassCall &call, double patience);

/// Whether a built-in pass's source file was compiled as code under test, with
/// assertions and sanitizers. It clears the coverage counters.
bool isInstrumented(const PassCall &call);

/// `tool` is the path of a program like mlir-opt.
std::unique_ptr<PassRunner> makeToolRunner(mlir::MLIRContext &context,
                                           llvm::StringRef tool);

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_RUNNER_PASSRUNNER_H
