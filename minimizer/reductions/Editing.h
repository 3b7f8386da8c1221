// Edits that several reductions make.

#ifndef LOOPFUZZ_MINIMIZER_REDUCTIONS_EDITING_H
#define LOOPFUZZ_MINIMIZER_REDUCTIONS_EDITING_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"

namespace loopfuzz {

/// The ops of the module, each before those that it holds.
llvm::SmallVector<mlir::Operation *> listOps(mlir::ModuleOp module);

/// Numbers to try in place of `value`, simplest first. `plainest` is the
/// simplest of all: 0 for an offset, 1 for a step, 2 for a trip count. Those
/// below it are special cases, which a reduced case should show only if they
/// matter.
llvm::SmallVector<int64_t> getSimplerValues(int64_t value, int64_t plainest);
constexpr int64_t plainestTripCount = 2;

/// A constant if the type has one, else the nearest thing to it.
mlir::Value makeConstant(mlir::Type type, int64_t value, mlir::Operation *user);

/// Makes values that nothing is known about: arguments of the function, if it
/// can take more, else constants.
class Unknowns {
public:
  explicit Unknowns(mlir::ModuleOp module);
  mlir::Value get(mlir::Type type, mlir::Operation *user);

private:
  llvm::DenseSet<mlir::StringAttr> usedSymbols;
};

/// The names that symbol references in the module mention.
llvm::DenseSet<mlir::StringAttr> findUsedSymbols(mlir::ModuleOp module);

template <typename Range>
auto without(const Range &range, unsigned start, unsigned count = 1) {
  auto elements = llvm::to_vector(range);
  elements.erase(elements.begin() + start, elements.begin() + start + count);
  return elements;
}

/// Erases operands, and keeps the op's operand segments in step.
void eraseOperands(mlir::Operation *op, unsigned start, unsigned count = 1);

/// Replaces `op` by a twin without one result, whose uses must be gone.
mlir::Operation *eraseResult(mlir::Operation *op, unsigned index);

} // namespace loopfuzz

#endif // LOOPFUZZ_MINIMIZER_REDUCTIONS_EDITING_H
