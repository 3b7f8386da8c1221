// What both GPU passes need to size a launch and to single out a thread.

#ifndef LOOPFUZZ_PASSES_LAUNCH_H
#define LOOPFUZZ_PASSES_LAUNCH_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace loopfuzz {

/// One entry for each of x, y and z.
template <typename T>
using PerAxis = std::array<T, 3>;

/// The limits that CUDA and ROCm devices have in common.
constexpr PerAxis<int64_t> kMaxGridSize = {INT32_MAX, 65535, 65535};
constexpr PerAxis<int64_t> kMaxBlockSize = {1024, 1024, 64};
constexpr int64_t kMaxThreadsPerBlock = 1024;
/// The size of an axis whose extent the host cannot know.
constexpr PerAxis<int64_t> kDefaultSize = {32, 4, 2};

/// Shrinks later axes until the block is within the limits.
PerAxis<int64_t> fitBlockSize(PerAxis<int64_t> wanted);

PerAxis<mlir::Value> getAxes(mlir::gpu::KernelDim3 values);

/// The number of iterations, if it is a constant.
std::optional<int64_t> getStaticTripCount(mlir::OpFoldResult lower,
                                          mlir::OpFoldResult upper,
                                          mlir::OpFoldResult step);

/// A builder of index computations that leaves out trivial ones.
class KernelBuilder : public mlir::ImplicitLocOpBuilder {
public:
  explicit KernelBuilder(mlir::Operation *before)
      : ImplicitLocOpBuilder(before->getLoc(), before) {}

  mlir::Value materialize(mlir::OpFoldResult value);
  mlir::Value constant(int64_t value);
  mlir::OpFoldResult multiply(mlir::OpFoldResult lhs, mlir::OpFoldResult rhs);
  /// `base + index * stride`.
  mlir::Value offset(mlir::OpFoldResult base, mlir::Value index,
                     mlir::OpFoldResult stride);
  /// Zero for an empty or negative range.
  mlir::OpFoldResult tripCount(mlir::OpFoldResult lower,
                               mlir::OpFoldResult upper,
                               mlir::OpFoldResult step);
  /// The size from 1 to `limit` that is nearest to `count`.
  mlir::OpFoldResult launchSize(mlir::OpFoldResult count, int64_t limit);

  /// Creates a launch and moves into it. Null sizes are 1.
  mlir::gpu::LaunchOp enterLaunch(PerAxis<mlir::OpFoldResult> grid,
                                  PerAxis<mlir::OpFoldResult> block);
  /// Creates an `scf.if` and moves into it.
  void enterIf(mlir::Value condition);
  /// Moves into code that runs only where all of `ids` are zero.
  void enterLeader(llvm::ArrayRef<mlir::Value> ids);
  /// Moves the ops from `first` up to the terminator of their block here.
  void take(mlir::Operation *first);
};

/// Whether `op` would mean something else, or nothing, inside a new kernel.
bool isBoundToItsLaunch(mlir::Operation *op);

/// Whether `op`, with all that it holds, has no effect but reading memory.
bool onlyReads(mlir::Operation *op);

} // namespace loopfuzz

#endif // LOOPFUZZ_PASSES_LAUNCH_H
