// gpu-map-forall: spreads the iterations of foralls over the ids of a launch.

#include "passes/AffineOperands.h"
#include "passes/ForallKernels.h"
#include "passes/Launch.h"
#include "passes/Passes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace loopfuzz {
#define GEN_PASS_DEF_MAPFORALLPASS
#include "passes/Passes.h.inc"
} // namespace loopfuzz

using namespace mlir;
using namespace loopfuzz;

namespace {
/// The blocks of a grid, or the threads of a block.
struct IdSpace {
  IdSpace(gpu::KernelDim3 ids, gpu::KernelDim3 innerSizes,
          gpu::KernelDim3 operands)
      : ids(getAxes(ids)) {
    for (unsigned axis = 0; axis < 3; ++axis) {
      sizes[axis] = getAsOpFoldResult(getAxes(operands)[axis]);
      if (!getConstantIntValue(sizes[axis]))
        sizes[axis] = getAxes(innerSizes)[axis];
    }
  }

  /// The ids that can be nonzero, on the axes that `mapping` does not use.
  SmallVector<Value> getIdleIds(const ForallMapping &mapping) const {
    SmallVector<Value> idle;
    for (int64_t axis = 0; axis < 3; ++axis)
      if (!isOneInteger(sizes[axis]) &&
          !llvm::is_contained(llvm::make_first_range(mapping.dims), axis))
        idle.push_back(ids[axis]);
    return idle;
  }

  PerAxis<Value> ids;
  PerAxis<OpFoldResult> sizes;
};
} // namespace

static SmallVector<OpFoldResult> emitTripCounts(KernelBuilder &builder,
                                                scf::ForallOp op) {
  SmallVector<OpFoldResult> counts;
  for (auto [lower, upper, step] : llvm::zip_equal(
           op.getMixedLowerBound(), op.getMixedUpperBound(), op.getMixedStep()))
    counts.push_back(builder.tripCount(lower, upper, step));
  return counts;
}

//===----------------------------------------------------------------------===//
// A new launch
//===----------------------------------------------------------------------===//

/// A block that is large enough for each of the thread foralls, if one can be.
static PerAxis<int64_t> chooseBlockSize(ForallKernel &kernel) {
  PerAxis<int64_t> size = {1, 1, 1};
  for (MappedForall &forall : kernel.foralls) {
    PerAxis<int64_t> wanted = {1, 1, 1};
    for (auto [position, dim] : forall.threads.dims) {
      int64_t axis = forall.threads.isLinear ? 0 : position;
      int64_t count = getStaticTripCount(forall.op.getMixedLowerBound()[dim],
                                         forall.op.getMixedUpperBound()[dim],
                                         forall.op.getMixedStep()[dim])
                          .value_or(kDefaultSize[axis]);
      wanted[axis] =
          std::min(wanted[axis] * std::min(count, kMaxThreadsPerBlock),
                   kMaxThreadsPerBlock);
    }
    for (unsigned axis = 0; axis < 3; ++axis)
      size[axis] = std::max(size[axis], wanted[axis]);
  }
  return fitBlockSize(size);
}

/// Moves the first forall into a new launch. `counts` are its trip counts.
static gpu::LaunchOp createLaunch(ForallKernel &kernel,
                                  ArrayRef<OpFoldResult> counts) {
  MappedForall &root = kernel.foralls.front();
  KernelBuilder builder(root.op);
  PerAxis<OpFoldResult> grid, block;
  for (auto [position, dim] : root.blocks.dims) {
    OpFoldResult &size = grid[root.blocks.isLinear ? 0 : position];
    size = size ? builder.multiply(size, counts[dim]) : counts[dim];
  }
  for (auto [axis, size] : llvm::enumerate(chooseBlockSize(kernel))) {
    block[axis] = builder.getIndexAttr(size);
    if (grid[axis])
      grid[axis] = builder.launchSize(grid[axis], kMaxGridSize[axis]);
  }
  gpu::LaunchOp launch = builder.enterLaunch(grid, block);

  for (Operation *allocation : kernel.sharedAllocations) {
    auto type = cast<MemRefType>(allocation->getResult(0).getType());
    MemRefType sharedType = MemRefType::Builder(type).setMemorySpace(
        builder.getAttr<gpu::AddressSpaceAttr>(gpu::AddressSpace::Workgroup));
    Value shared =
        launch.addWorkgroupAttribution(sharedType, allocation->getLoc());
    if (sharedType != type)
      shared = memref::MemorySpaceCastOp::create(builder, type, shared);
    for (Operation *user : llvm::make_early_inc_range(allocation->getUsers()))
      if (isa<memref::DeallocOp>(user))
        user->erase();
    allocation->getResult(0).replaceAllUsesWith(shared);
    allocation->erase();
  }
  root.op->moveBefore(launch.getBody().front().getTerminator());
  return launch;
}

//===----------------------------------------------------------------------===//
// Distribution
//===----------------------------------------------------------------------===//

/// Moves into code that runs for each number below `count` that belongs to
/// `id`, one of `size` ids, and returns that number.
static Value enterShare(KernelBuilder &builder, Value id, OpFoldResult size,
                        OpFoldResult count) {
  std::optional<int64_t> numIds = getConstantIntValue(size);
  std::optional<int64_t> numIterations = getConstantIntValue(count);
  if (numIds && numIterations == numIds)
    return id;
  Value end = builder.materialize(count);
  if (numIterations && numIterations < numIds) {
    builder.enterIf(
        arith::CmpIOp::create(builder, arith::CmpIPredicate::slt, id, end));
    return id;
  }
  // A launch of no ids never runs, but a constant step must still be positive.
  Value step = numIds ? builder.constant(std::max<int64_t>(*numIds, 1))
                      : cast<Value>(size);
  auto loop = scf::ForOp::create(builder, id, end, step);
  builder.setInsertionPointToStart(loop.getBody());
  return loop.getInductionVar();
}

/// Moves into the iterations that belong to an id of `space`, and sets their
/// numbers in the dimensions of `mapping`.
static void enterIterations(KernelBuilder &builder, const IdSpace &space,
                            const ForallMapping &mapping,
                            ArrayRef<OpFoldResult> counts,
                            MutableArrayRef<Value> numbers) {
  if (!mapping.isLinear) {
    builder.enterLeader(space.getIdleIds(mapping));
    for (auto [axis, dim] : llvm::reverse(mapping.dims))
      numbers[dim] =
          enterShare(builder, space.ids[axis], space.sizes[axis], counts[dim]);
    return;
  }

  Value id = space.ids[0];
  OpFoldResult size = space.sizes[0], total = builder.getIndexAttr(1);
  for (unsigned axis : {1, 2}) {
    if (isOneInteger(space.sizes[axis]))
      continue;
    id = builder.offset(id, space.ids[axis], size);
    size = builder.multiply(size, space.sizes[axis]);
  }
  for (unsigned dim : llvm::make_second_range(mapping.dims))
    total = builder.multiply(total, counts[dim]);
  Value rest = enterShare(builder, id, size, total);
  for (auto [axis, dim] : llvm::drop_end(mapping.dims)) {
    Value count = builder.materialize(counts[dim]);
    numbers[dim] = arith::RemUIOp::create(builder, rest, count);
    rest = arith::DivUIOp::create(builder, rest, count);
  }
  numbers[mapping.dims.back().second] = rest;
}

/// Orders `op`, which different threads run parts of, with the code around it.
static void surroundWithBarriers(Operation *op) {
  Operation *previous = op->getPrevNode();
  while (previous && isMemoryEffectFree(previous))
    previous = previous->getPrevNode();
  bool isFirst = !previous && isa<gpu::LaunchOp>(op->getParentOp()) &&
                 op->getBlock()->isEntryBlock();
  KernelBuilder builder(op);
  if (!isFirst && !isa_and_present<gpu::BarrierOp>(previous))
    gpu::BarrierOp::create(builder);
  builder.setInsertionPointAfter(op);
  if (!isa<gpu::BarrierOp, gpu::TerminatorOp>(op->getNextNode()))
    gpu::BarrierOp::create(builder);
}

static void mapKernel(ForallKernel &kernel) {
  gpu::LaunchOp launch = kernel.launch;
  SmallVector<OpFoldResult> hostCounts;
  if (!launch) {
    KernelBuilder builder(kernel.foralls.front().op);
    hostCounts = emitTripCounts(builder, kernel.foralls.front().op);
    launch = createLaunch(kernel, hostCounts);
  }
  IdSpace blocks(launch.getBlockIds(), launch.getGridSize(),
                 launch.getGridSizeOperandValues());
  IdSpace threads(launch.getThreadIds(), launch.getBlockSize(),
                  launch.getBlockSizeOperandValues());

  for (MappedForall &forall : kernel.foralls) {
    scf::ForallOp op = forall.op;
    if (forall.threads)
      surroundWithBarriers(op);
    KernelBuilder builder(op);
    SmallVector<OpFoldResult> counts = std::exchange(hostCounts, {});
    if (counts.empty())
      counts = emitTripCounts(builder, op);
    SmallVector<Value> numbers(op.getRank());
    if (forall.blocks)
      enterIterations(builder, blocks, forall.blocks, counts, numbers);
    if (forall.threads)
      enterIterations(builder, threads, forall.threads, counts, numbers);
    for (auto [iv, number, lower, step] :
         llvm::zip_equal(op.getInductionVars(), numbers,
                         op.getMixedLowerBound(), op.getMixedStep()))
      iv.replaceAllUsesWith(builder.offset(lower, number, step));
    builder.take(&op.getBody()->front());
    op.erase();
  }

  for (Operation *op : kernel.serialOps) {
    surroundWithBarriers(op);
    KernelBuilder builder(op);
    builder.enterLeader(threads.getIdleIds({}));
    if (builder.getInsertionBlock() != op->getBlock())
      op->moveBefore(builder.getInsertionBlock()->getTerminator());
  }
}

namespace {
struct MapForall : loopfuzz::impl::MapForallPassBase<MapForall> {
  void runOnOperation() override {
    std::vector<ForallKernel> kernels;
    if (failed(findForallKernels(getOperation(), kernels)))
      return signalPassFailure();
    for (ForallKernel &kernel : kernels)
      mapKernel(kernel);
    repairAffineOperands(getOperation().getBody());
  }
};
} // namespace
