// What lies around the insertion point.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_SCOPE_H
#define LOOPFUZZ_FUZZERS_GENERATOR_SCOPE_H

#include "fuzzers/generator/BuilderPart.h"

namespace loopfuzz {

class Scope : BuilderPart {
public:
  using BuilderPart::BuilderPart;

  /// The ops around it, innermost first, up to and without the function.
  mlir::SmallVector<mlir::Operation *> getEnclosingOps();
  mlir::Operation *getFunction();
  /// The values that may be used here, nearest first.
  Values findValues(llvm::function_ref<bool(mlir::Value)> wanted);
  /// New code does not use `values` while the result lives.
  [[nodiscard]] Mode<Values> hide(mlir::ValueRange values,
                                  unsigned chance = 100);
  /// The same, until the innermost `hide` ends, or else for good.
  void retire(mlir::ValueRange values) { llvm::append_range(hidden, values); }
  bool isHidden(mlir::Value value) const {
    return llvm::is_contained(hidden, value);
  }
  /// Null if there is none.
  mlir::Value pickValue(llvm::function_ref<bool(mlir::Value)> wanted);
  bool contains(mlir::Value value);
  /// The induction variables with a known range, outermost first.
  Values getLoopIndices();
  /// About how often the code here runs.
  int64_t countIterations();
  /// Code runs this many times more often than the loops around it show.
  [[nodiscard]] Mode<int64_t> repeat(int64_t times) {
    return {callerIterations, callerIterations * times};
  }
  /// For writing a function that is called from the insertion point.
  [[nodiscard]] Mode<int64_t> callFromHere() {
    return {callerIterations, countIterations()};
  }
  /// Its iterations must not depend on each other, though it is sequential.
  void markIndependent(mlir::Operation *loop) {
    independentLoops.push_back(loop);
  }
  bool isParallelLoop(mlir::Operation *op);
  bool isInParallel();
  bool isValidDim(mlir::Value value);
  bool isValidSymbol(mlir::Value value);
  /// Whether the next op has to be the loop that the function starts with.
  bool mustLead();
  /// For whoever fills the current block, and counts on it not being split.
  [[nodiscard]] Mode<bool> keepBlockWhole(bool keeps = true) {
    return {keepsBlock, keeps};
  }
  bool maySplitBlock() const { return !keepsBlock; }

private:
  mlir::Region *getAffineScope();

  Values hidden;
  /// How often the function's caller calls it.
  int64_t callerIterations = 1;
  bool keepsBlock = false;
  mlir::SmallVector<mlir::Operation *> independentLoops;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_SCOPE_H
