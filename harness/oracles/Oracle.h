// An oracle judges what one pass did to one input. It says nothing if it has no
// complaint, and knows nothing of the other oracles.

#ifndef LOOPFUZZ_HARNESS_ORACLES_ORACLE_H
#define LOOPFUZZ_HARNESS_ORACLES_ORACLE_H

#include "harness/Outcome.h"
#include "harness/interpreter/Refinement.h"
#include "harness/signatures/Stack.h"

namespace loopfuzz {

/// A pass that has run and left valid IR.
struct Transformation {
  const PassCall &call;
  mlir::ModuleOp input, output;
  llvm::StringRef inputText, outputText;
  Effort effort;
  /// Runs the pass on other IR, or again. Gives nothing if it fails.
  llvm::function_ref<std::optional<std::string>(llvm::StringRef ir)> runPassOn;
  /// Runs the pass again, with only the dialects that it and its input load.
  llvm::function_ref<void()> runInNewContext;
};

using Oracle = std::optional<Verdict> (*)(const Transformation &);

std::optional<Verdict> checkRefinement(const Transformation &transformation);
std::optional<Verdict> checkRaising(const Transformation &transformation);
std::optional<Verdict> checkDeterminism(const Transformation &transformation);
std::optional<Verdict> checkDialects(const Transformation &transformation);
/// Whether a crash with this message is the one that `checkDialects` provokes.
bool isAboutUnloadedDialect(llvm::StringRef message);

Verdict describeComparison(const Comparison &comparison);

// The other oracles judge a pass that left no valid IR.

std::optional<Verdict> checkVerifies(mlir::ModuleOp output);
/// `text` is the printed output.
std::optional<Verdict> checkParsesBack(llvm::StringRef text,
                                       mlir::MLIRContext &context);
Verdict describeInvalidIR(llvm::StringRef error);

/// `summary` is an assertion's condition, or the name of a signal or of a
/// sanitizer's check.
Verdict describeCrash(bool isAssertion, llvm::StringRef summary,
                      llvm::StringRef message, const Stack &stack);

/// The CPU time past which `call` hangs on `input`. `patience` is that time for
/// the smallest case.
double getTimeLimit(mlir::ModuleOp input, const PassCall &call,
                    double patience);
/// For a pass that reached its limit of time or, if `outOfMemory`, of memory.
Verdict describeHang(double limit, double patience, bool outOfMemory,
                     const Stack &stack);

} // namespace loopfuzz

#endif // LOOPFUZZ_HARNESS_ORACLES_ORACLE_H
