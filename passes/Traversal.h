// Walks that take linear time and, unlike the greedy driver, run no folder.

#ifndef LOOPFUZZ_PASSES_TRAVERSAL_H
#define LOOPFUZZ_PASSES_TRAVERSAL_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/SetVector.h"

namespace loopfuzz {

/// Whether the regions of `op` see outer values and define before they use.
bool hasOrderedRegions(mlir::Operation *op);

/// Visits the ops under `region`, each after the definitions of its operands.
/// An unreachable block may use a value before its definition; it is then
/// skipped. `visit` may replace its op. It returns the op to descend into, or
/// null.
void walkInOrder(
    mlir::Region &region,
    llvm::function_ref<mlir::Operation *(mlir::Operation *)> visit);

/// Computations that may have lost their last use.
class Leftovers {
public:
  void add(mlir::Value value);
  /// Erases `op` now, and notes its operands.
  void replace(mlir::Operation *op, mlir::ValueRange replacements);
  /// Erases those that are unused, and then what only they used.
  void eraseUnused();

private:
  llvm::SetVector<mlir::Operation *> candidates;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_PASSES_TRAVERSAL_H
