// An `scf.forall` with a GPU mapping is work that blocks or threads share.

#ifndef LOOPFUZZ_DIALECTS_GPU_MAPPEDFORALLS_H
#define LOOPFUZZ_DIALECTS_GPU_MAPPEDFORALLS_H

#include "mlir/IR/Operation.h"

namespace loopfuzz::interpreter {

/// A forall on warps, warpgroups or lanes is also one on threads.
enum class Processor { Block, Thread, Warpgroup, Warp, Lane };

bool isMappedTo(mlir::Operation *op, Processor processor);

/// For a mapped forall: a bit for each processor that takes part, if it says
/// so.
std::optional<uint64_t> getMask(mlir::Operation *forall);

/// The ops in `scope`, outside the foralls that are mapped to `processor`,
/// whose outcome changes if more or fewer processors run them.
llvm::SmallVector<mlir::Operation *> findUnsharedOps(mlir::Operation *scope,
                                                     Processor processor);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_DIALECTS_GPU_MAPPEDFORALLS_H
