// The linker sends MLIR's own calls of a few of its functions through
// Hooks.cpp, those that cmake/Instrumentation.cmake lists. MLIR's listeners
// would not do: a pass need not use one.

#ifndef LOOPFUZZ_CULPRITS_HOOKS_H
#define LOOPFUZZ_CULPRITS_HOOKS_H

#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/Operation.h"

namespace loopfuzz {

class Observer {
public:
  virtual ~Observer() = default;

  /// An op is about to be put into a block, or taken out.
  virtual void onEdit() = 0;
  /// Has to call `fold`, and to return its result.
  virtual mlir::LogicalResult
  onFold(mlir::Operation *op,
         llvm::function_ref<mlir::LogicalResult()> fold) = 0;
  /// MLIR has given `result` for `lhs kind rhs`.
  virtual void onAffineOp(mlir::AffineExprKind kind, mlir::AffineExpr lhs,
                          mlir::AffineExpr rhs, mlir::AffineExpr result) = 0;
  virtual void onAffineSimplification(mlir::AffineExpr before,
                                      mlir::AffineExpr after) = 0;
};

/// Null unless a pass is being traced.
extern Observer *observer;

} // namespace loopfuzz

#endif // LOOPFUZZ_CULPRITS_HOOKS_H
