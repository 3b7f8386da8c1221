// Recognizes values that a loop accumulates.

#ifndef LOOPFUZZ_PASSES_REDUCTIONS_H
#define LOOPFUZZ_PASSES_REDUCTIONS_H

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace loopfuzz {

/// The kind of an associative and commutative op, on a scalar type that has
/// an identity for it and fits in 64 bits.
std::optional<mlir::arith::AtomicRMWKind> getReductionKind(mlir::Operation *op);

mlir::TypedAttr getReductionIdentity(mlir::arith::AtomicRMWKind kind,
                                     mlir::Type type);

bool hasFastMathFlag(mlir::Operation *op, mlir::arith::FastMathFlags flag);

/// The way of a value through ops of one kind that combine it with others.
struct ReductionChain {
  /// Follows `value` to the terminator of `block`, through nested loops and
  /// both branches of conditions. Returns its position there, or nothing if the
  /// value or a partial result has any other use.
  std::optional<unsigned> follow(mlir::Value value, mlir::Block *block);

  std::optional<mlir::arith::AtomicRMWKind> kind;
  llvm::SmallVector<mlir::Operation *> combiners;

private:
  mlir::Value step(mlir::Value value, mlir::OpOperand &use,
                   mlir::Operation *user);
};

} // namespace loopfuzz

#endif // LOOPFUZZ_PASSES_REDUCTIONS_H
