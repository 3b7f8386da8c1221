// An oracle judges what one pass did to one input. It says nothing if it has no
// complaint, and knows nothing of the other oracles.

#ifndef LOOPFUZZ_HARNESS_ORACLES_ORACLE_H
#define LOOPFUZZ_HARNESS_ORACLES_ORACLE_H

#include "harness/outcome/Outcome.h"
#include "harness/sandbox/Stack.h"
#include "interpreter/Refinement.h"

namespace loopfuzz {

/// A pass that has run and left valid IR.
struct Transformation {
  const PassCall &call;
  mlir::ModuleOp input, output;
  Effort effort;

  // The rest is only for an oracle that needs text.
  llvm::StringRef inputText, outputText;
  /// Runs the pass on other IR, or again. Gives nothing if it fails.
  llvm::function_ref<std::optional<std::string>(llvm::StringRef ir)> runPassOn;
  /// Runs the pass again, with only the dialects that it and its input load.
  llvm::function_ref<void()> runInBareContext;
};

struct Oracle {
  llvm::StringLiteral name;
  /// The finding that it reports.
  Kind kind;
  std::optional<Verdict> (*check)(const Transformation &);

  /// It is not asked where one of its needs is not met.
  struct Needs {
    /// The case is written down. Most cases of fuzzing are not.
    bool text = false;
    /// The pass has changed the IR, or the check is thorough.
    bool change = false;
    /// The pass runs in this process, and not in another tool.
    bool builtinPass = false;

    bool areMetBy(Needs given) const {
      return (!text || given.text) && (!change || given.change) &&
             (!builtinPass || given.builtinPass);
    }
  } needs;
};

extern const Oracle refinementOracle, raisingOracle, determinismOracle,
    dialectOracle;

/// In the order in which their findings matter.
inline constexpr const Oracle *allOracles[] = {
    &refinementOracle, &raisingOracle, &determinismOracle, &dialectOracle};

/// Whether a crash with this message is the one that `dialectOracle` provokes.
bool isAboutUnloadedDialect(llvm::StringRef message);

Verdict describeComparison(const Comparison &comparison);

// A pass that leaves no valid IR is judged by the rest, whatever was asked for.

std::optional<Verdict> checkVerifies(mlir::ModuleOp output);
/// `text` is the printed output.
std::optional<Verdict> checkParsesBack(llvm::StringRef text,
                                       mlir::MLIRContext &context);
Verdict describeInvalidIR(llvm::StringRef error);

/// `summary` is an assertion's condition, or the name of a signal or of a
/// sanitizer's check.
Verdict describeCrash(bool isAssertion, llvm::StringRef summary,
                      llvm::StringRef message, const Stack &stack);

/// The CPU time past which `call` hangs on `input`. `baseTimeLimit` is that
/// time for the smallest case.
double getTimeLimit(mlir::ModuleOp input, const PassCall &call,
                    double baseTimeLimit);
/// For a pass that reached its limit of time or, if `outOfMemory`, of memory.
Verdict describeHang(double limit, double baseTimeLimit, bool outOfMemory,
                     const Stack &stack);

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_ORACLES_ORACLE_H
