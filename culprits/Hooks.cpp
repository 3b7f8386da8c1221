#include "culprits/Hooks.h"

using namespace mlir;
using namespace loopfuzz;

Observer *loopfuzz::observer;

/// Declares MLIR's function as `real`, and begins the one that takes its place.
/// The object of a member function is its first parameter.
#define WRAP(Result, name, symbol, ...)                                        \
  Result real##name(__VA_ARGS__) asm("__real_" symbol);                        \
  Result wrap##name(__VA_ARGS__) asm("__wrap_" symbol);                        \
  Result wrap##name(__VA_ARGS__)

WRAP(void, Insert,
     "_ZN4llvm12ilist_traitsIN4mlir9OperationEE13addNodeToListEPS2_",
     void *list, Operation *op) {
  if (observer)
    observer->onEdit();
  realInsert(list, op);
}

WRAP(void, Remove,
     "_ZN4llvm12ilist_traitsIN4mlir9OperationEE18removeNodeFromListEPS2_",
     void *list, Operation *op) {
  if (observer)
    observer->onEdit();
  realRemove(list, op);
}

WRAP(LogicalResult, Fold,
     "_ZN4mlir9Operation4foldERN4llvm15SmallVectorImplINS_12OpFoldResultEEE",
     Operation *op, SmallVectorImpl<OpFoldResult> &results) {
  if (!observer)
    return realFold(op, results);
  return observer->onFold(op, [&] { return realFold(op, results); });
}

WRAP(AffineExpr, Simplify, "_ZN4mlir18simplifyAffineExprENS_10AffineExprEjj",
     AffineExpr before, unsigned numDims, unsigned numSymbols) {
  if (!observer)
    return realSimplify(before, numDims, numSymbols);
  AffineExpr after = realSimplify(before, numDims, numSymbols);
  observer->onAffineSimplification(before, after);
  return after;
}

#define WRAP_AFFINE_OP(kind, symbol)                                           \
  WRAP(AffineExpr, kind, "_ZNK4mlir10AffineExpr" symbol "ES0_",                \
       const AffineExpr *lhs, AffineExpr rhs) {                                \
    if (!observer)                                                             \
      return real##kind(lhs, rhs);                                             \
    AffineExpr result = real##kind(lhs, rhs);                                  \
    observer->onAffineOp(AffineExprKind::kind, *lhs, rhs, result);             \
    return result;                                                             \
  }

WRAP_AFFINE_OP(Mod, "rm")
WRAP_AFFINE_OP(Mul, "ml")
WRAP_AFFINE_OP(FloorDiv, "8floorDiv")
WRAP_AFFINE_OP(CeilDiv, "7ceilDiv")
WRAP_AFFINE_OP(Add, "pl")
