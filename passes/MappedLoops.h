// Which loops convert-affine-to-gpu-launch maps, and whether it may.

#ifndef LOOPFUZZ_PASSES_MAPPEDLOOPS_H
#define LOOPFUZZ_PASSES_MAPPEDLOOPS_H

#include "passes/Buffers.h"
#include "passes/Reductions.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace loopfuzz {

/// A value that a mapped loop carries. Each iteration starts from the identity
/// and adds what it yields to `cell` atomically.
struct Accumulator {
  ReductionChain chain;
  /// The value of the loop around it that its result only goes into, if any.
  std::optional<unsigned> outerPosition;
  mlir::Value cell;
};

struct MappedLoop {
  mlir::affine::AffineForOp op;
  llvm::SmallVector<Accumulator, 1> accumulators;
  /// The threads of a block wait for each other after this loop.
  bool isSynchronized = false;
  /// The number of ids that it strides over, and the id itself.
  int64_t width = 1;
  bool hasIdPerIteration = false;
  mlir::Value id;
};

/// Outermost first: those of the blocks, then those of the threads.
using MappedLoops = llvm::SmallVector<MappedLoop, 2>;

/// Whether a result of `op` counts as an affine symbol only as long as `op` is
/// pure, which no op with a launch or an atomic in it is.
bool yieldsSymbol(mlir::Operation *op);

/// Checks the nest under `root` without changing it. Emits an error on failure.
mlir::LogicalResult findMappedLoops(mlir::affine::AffineForOp root,
                                    unsigned numBlockDims,
                                    unsigned numThreadDims, Buffers &buffers,
                                    MappedLoops &loops);

} // namespace loopfuzz

#endif // LOOPFUZZ_PASSES_MAPPEDLOOPS_H
