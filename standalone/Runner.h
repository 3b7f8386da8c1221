// Standalone programs for mlir-runner: a case's functions, and an entry point
// that calls one of them on fixed arguments and prints what it leaves.

#ifndef LOOPFUZZ_STANDALONE_RUNNER_H
#define LOOPFUZZ_STANDALONE_RUNNER_H

#include "interpreter/Refinement.h"
#include "ir/Pipeline.h"

namespace loopfuzz {

inline constexpr llvm::StringLiteral runnerEntryPoint = "loopfuzz_main";
/// Printed after each part, if a program has several.
inline constexpr llvm::StringLiteral runnerSeparator = "=====";

/// One case's share of a standalone program.
struct RunnerPart {
  /// The interpreter's result, with its evidence.
  Comparison comparison;
  /// Why mlir-runner cannot show what the interpreter saw; empty if it may.
  std::string obstacle;
  /// Top-level ops. Empty if there is no call to make.
  std::string ir;
  /// What the program should print, with `?` for a value that is not defined.
  std::string rightOutput;
  /// The same after the pass, unless its output is undefined.
  std::optional<std::string> wrongOutput;
  std::string prefix;
};

/// Builds in the argument set on which the output differs, or else one on which
/// the input is defined. The output may be null.
RunnerPart makeRunnerPart(mlir::ModuleOp givenInput, mlir::ModuleOp givenOutput,
                          llvm::ArrayRef<PassCall> passes);

/// For checking the interpreter and the passes against mlir-runner.
struct Trial {
  /// Whether the arguments hold special values, such as extreme integers.
  bool isUnusual;
  /// Whether the program is the output. It should print what the input does.
  bool runsOutput;
};

/// Builds in an argument set on which the input is defined, and on which the
/// output, unless it is null, agrees with it. Launches become loops, and
/// every symbol gets `prefix`.
RunnerPart makeTrialPart(mlir::ModuleOp input, mlir::ModuleOp output,
                         llvm::ArrayRef<PassCall> passes, Trial trial,
                         llvm::StringRef prefix);

/// A program that runs the parts in turn.
std::string joinRunnerParts(llvm::ArrayRef<RunnerPart> parts);

} // namespace loopfuzz

#endif // LOOPFUZZ_STANDALONE_RUNNER_H
