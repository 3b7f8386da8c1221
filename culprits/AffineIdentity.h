#ifndef LOOPFUZZ_CULPRITS_AFFINEIDENTITY_H
#define LOOPFUZZ_CULPRITS_AFFINEIDENTITY_H

#include "mlir/IR/AffineExpr.h"

namespace loopfuzz {

/// Whether some small values of the dimensions and symbols, on which both have
/// only positive divisors, tell `simplified` from `lhs kind rhs`.
bool differs(mlir::AffineExprKind kind, mlir::AffineExpr lhs,
             mlir::AffineExpr rhs, mlir::AffineExpr simplified);
bool differs(mlir::AffineExpr original, mlir::AffineExpr simplified);

} // namespace loopfuzz

#endif // LOOPFUZZ_CULPRITS_AFFINEIDENTITY_H
