// Arithmetic on affine expressions that stays clear of the faults of MLIR's
// simplifier, which overflows on large constants and misreads some sums that
// are nested on the right. Sums are kept flat with the constant last, and both
// constants and size are bounded. Null stands for "no such expression", and
// null operands give null.

#ifndef LOOPFUZZ_PASSES_AFFINEARITHMETIC_H
#define LOOPFUZZ_PASSES_AFFINEARITHMETIC_H

#include "mlir/IR/AffineMap.h"
#include "llvm/ADT/SmallVector.h"

namespace loopfuzz {

/// Wide enough for any sum of products of two 64-bit values that occurs here.
using WideInt = __int128;

mlir::AffineExpr makeConstantExpr(int64_t value, mlir::MLIRContext *context);

/// Null if the result is not semi-affine, or is too large.
mlir::AffineExpr combineExprs(mlir::AffineExprKind kind, mlir::AffineExpr lhs,
                              mlir::AffineExpr rhs);
mlir::AffineExpr scaleExpr(mlir::AffineExpr expr, int64_t factor);
mlir::AffineExpr subtractExprs(mlir::AffineExpr lhs, mlir::AffineExpr rhs);

/// Whether `expr` is far enough from the bounds to be built upon.
bool isCompactExpr(mlir::AffineExpr expr);

/// Whether all divisors are positive constants, so that the map may be computed
/// where the program would not have done so.
bool hasSafeDivisors(mlir::AffineMap map);

std::optional<int64_t> getConstantValue(mlir::AffineExpr expr);

/// An expression from the functions above, as a constant plus nonzero multiples
/// of distinct terms that are not sums.
struct FlatSum {
  FlatSum() = default;
  explicit FlatSum(mlir::AffineExpr expr) { add(expr, 1); }
  void add(mlir::AffineExpr expr, int64_t factor);

  llvm::SmallVector<std::pair<mlir::AffineExpr, int64_t>, 4> terms;
  int64_t constant = 0;
};

/// The position of a dimension or symbol among the operands of a map.
unsigned getOperandPosition(mlir::AffineExpr leaf, unsigned numDims);

} // namespace loopfuzz

#endif // LOOPFUZZ_PASSES_AFFINEARITHMETIC_H
