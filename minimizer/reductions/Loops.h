// What the dialects' reductions of loops and conditionals have in common.

#ifndef LOOPFUZZ_MINIMIZER_REDUCTIONS_LOOPS_H
#define LOOPFUZZ_MINIMIZER_REDUCTIONS_LOOPS_H

#include "minimizer/reductions/Editing.h"
#include "minimizer/reductions/Reduction.h"

namespace loopfuzz {

/// Offers to remove each dimension of a parallel loop but the last that is
/// left. `removeBounds` takes one out of the loop's operands and attributes.
void shrinkParallelLoop(mlir::Operation *loop, unsigned rank, Chooser &chooser,
                        llvm::function_ref<void(unsigned)> removeBounds);

/// Offers to remove each result of the ops that `isWanted`. `remove` returns
/// the op that takes the place of the one that it is given.
void removeResults(mlir::ModuleOp module, Chooser &chooser,
                   bool (*isWanted)(mlir::Operation *),
                   mlir::Operation *(*remove)(mlir::Operation *, unsigned,
                                              Unknowns &));

/// Makes each of the op's regions yield one value less.
void removeYieldedValue(mlir::Operation *op, unsigned result);

/// Removes a result that starts as one of the op's last operands. With
/// `isArgument`, each region takes it as one of its last arguments.
mlir::Operation *removeCarriedResult(mlir::Operation *op, unsigned result,
                                     bool isArgument);

/// Removes a result that has no initial value.
mlir::Operation *removePlainResult(mlir::Operation *op, unsigned result,
                                   Unknowns &unknowns);

} // namespace loopfuzz

#endif // LOOPFUZZ_MINIMIZER_REDUCTIONS_LOOPS_H
