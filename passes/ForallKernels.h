// Finds the foralls that gpu-map-forall maps, and checks that it can.

#ifndef LOOPFUZZ_PASSES_FORALLKERNELS_H
#define LOOPFUZZ_PASSES_FORALLKERNELS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace loopfuzz {

/// The dimensions of a forall that go to blocks, or those that go to threads.
struct ForallMapping {
  explicit operator bool() const { return !dims.empty(); }

  /// Pairs of an axis and a dimension, by axis. Linear axes count through all
  /// ids, the first one fastest; the others are x, y and z.
  llvm::SmallVector<std::pair<int64_t, unsigned>, 3> dims;
  bool isLinear = false;
};

struct MappedForall {
  mlir::scf::ForallOp op;
  ForallMapping blocks, threads;
};

/// The mapped foralls of one launch.
struct ForallKernel {
  /// Null if the first forall is to be given a new launch.
  mlir::gpu::LaunchOp launch;
  /// Outer ones first.
  llvm::SmallVector<MappedForall, 2> foralls;
  /// In a new launch, the ops beside the thread foralls that only one thread
  /// may run, and the allocations that all threads must share.
  llvm::SmallVector<mlir::Operation *> serialOps, sharedAllocations;
};

/// Emits an error and fails if a forall cannot be mapped. Changes nothing.
mlir::LogicalResult findForallKernels(mlir::func::FuncOp function,
                                      std::vector<ForallKernel> &kernels);

} // namespace loopfuzz

#endif // LOOPFUZZ_PASSES_FORALLKERNELS_H
