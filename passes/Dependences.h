// Proves that the mapped loops of a nest are parallel. MLIR's own analysis
// overlooks aliases and accesses that are not affine, and compares all pairs.

#ifndef LOOPFUZZ_PASSES_DEPENDENCES_H
#define LOOPFUZZ_PASSES_DEPENDENCES_H

#include "passes/Buffers.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace loopfuzz {

/// Checks that no two threads touch the same element, one of them writing.
/// `loops` are nested directly in each other, outermost first. Every thread
/// of an inner loop may repeat the reads around that loop, except for those
/// after `synchronized`, which is one of `loops` or null. Emits an error on
/// failure.
mlir::LogicalResult
verifyParallel(llvm::ArrayRef<mlir::affine::AffineForOp> loops,
               mlir::Operation *synchronized, Buffers &buffers);

} // namespace loopfuzz

#endif // LOOPFUZZ_PASSES_DEPENDENCES_H
