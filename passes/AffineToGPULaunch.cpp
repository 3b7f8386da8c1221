// convert-affine-to-gpu-launch. Each mapped loop is spread over one axis of the
// launch. Unless the axis is known to have one id per iteration, the loop stays
// and strides over it, so any bounds are right with any launch size.

#include "passes/AffineArithmetic.h"
#include "passes/AffineOperands.h"
#include "passes/Launch.h"
#include "passes/MappedLoops.h"
#include "passes/Passes.h"
#include "passes/Traversal.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace loopfuzz {
#define GEN_PASS_DEF_AFFINETOGPULAUNCHPASS
#include "passes/Passes.h.inc"
} // namespace loopfuzz

using namespace mlir;
using namespace mlir::affine;
using namespace loopfuzz;
using arith::AtomicRMWKind;

namespace {
/// Turns one checked nest into a launch.
class NestConverter {
public:
  NestConverter(MappedLoops loops, unsigned numBlockDims)
      : loops(std::move(loops)), numBlockDims(numBlockDims),
        numDims(this->loops.size()) {}
  void convert();

private:
  SmallVector<OpFoldResult> emitSizes(KernelBuilder &builder);
  void accumulate(unsigned level);
  void confineEpilogue(unsigned level, gpu::LaunchOp launch);

  MappedLoops loops;
  unsigned numBlockDims, numDims;
};
} // namespace

//===----------------------------------------------------------------------===//
// Reductions
//===----------------------------------------------------------------------===//

/// GPUs have integer atomics on 32 and 64 bits only.
static MemRefType getCellType(Type type, Attribute memorySpace = {}) {
  if (type.isIntOrIndex())
    type = IntegerType::get(
        type.getContext(),
        type.isIndex() || type.getIntOrFloatBitWidth() > 32 ? 64 : 32);
  return MemRefType::get({}, type, MemRefLayoutAttrInterface(), memorySpace);
}

/// Sign extension keeps both the signed and the unsigned order.
static Value castInteger(KernelBuilder &builder, Value value, Type type) {
  if (value.getType() == type)
    return value;
  if (type.isIndex() || value.getType().isIndex())
    return arith::IndexCastOp::create(builder, type, value);
  if (type.getIntOrFloatBitWidth() > value.getType().getIntOrFloatBitWidth())
    return arith::ExtSIOp::create(builder, type, value);
  return arith::TruncIOp::create(builder, type, value);
}

static Value castForCell(KernelBuilder &builder, Value value) {
  return castInteger(builder, value,
                     getCellType(value.getType()).getElementType());
}

static void replaceByCell(KernelBuilder &builder, Value result, Value cell) {
  result.replaceAllUsesWith(
      castInteger(builder, memref::LoadOp::create(builder, cell, ValueRange()),
                  result.getType()));
}

/// Turns the values that the loop at `level` carries into atomics.
void NestConverter::accumulate(unsigned level) {
  AffineForOp op = loops[level].op;
  Operation *yield = op.getBody()->getTerminator();
  for (auto [accumulator, carried, yielded] :
       llvm::zip_equal(loops[level].accumulators, op.getRegionIterArgs(),
                       yield->getOpOperands())) {
    // The partial results are new, so what was promised of the old is void.
    for (Operation *combiner : accumulator.chain.combiners) {
      if (auto flags = dyn_cast<arith::ArithFastMathInterface>(combiner))
        combiner->setAttr(flags.getFastMathAttrName(),
                          arith::FastMathFlagsAttr::get(
                              op.getContext(), arith::FastMathFlags::reassoc));
      if (auto flags =
              dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(combiner))
        combiner->setAttr(
            flags.getIntegerOverflowAttrName(),
            arith::IntegerOverflowFlagsAttr::get(
                op.getContext(), arith::IntegerOverflowFlags::none));
    }
    // It was only handed to the next mapped loop and back.
    if (yielded.get() == carried)
      continue;
    AtomicRMWKind kind = *accumulator.chain.kind;
    KernelBuilder builder(&op.getBody()->front());
    carried.replaceAllUsesWith(arith::ConstantOp::create(
        builder, getReductionIdentity(kind, carried.getType())));
    builder.setInsertionPoint(yield);
    memref::AtomicRMWOp::create(builder, kind,
                                castForCell(builder, yielded.get()),
                                accumulator.cell, ValueRange());
  }
  yield->setOperands({});
}

/// Lets one thread run what follows the loop at `level`, and hands it the
/// results of that loop that are needed there.
void NestConverter::confineEpilogue(unsigned level, gpu::LaunchOp launch) {
  MappedLoop &loop = loops[level];
  Operation *epilogue = loop.op->getNextNode();
  SmallVector<Value> ids;
  for (MappedLoop &inner : llvm::drop_begin(loops, level))
    ids.push_back(inner.id);

  KernelBuilder before(loop.op), after(epilogue);
  if (loop.isSynchronized)
    gpu::BarrierOp::create(after);
  if (!epilogue->hasTrait<OpTrait::IsTerminator>())
    after.enterLeader(ids);
  bool usesWorkgroupMemory = false;
  for (auto [accumulator, init, result] : llvm::zip_equal(
           loop.accumulators, loop.op.getInits(), loop.op.getResults())) {
    if (accumulator.cell)
      continue;
    if (!std::exchange(usesWorkgroupMemory, true))
      before.enterLeader(ids);
    accumulator.cell = launch.addWorkgroupAttribution(
        getCellType(init.getType(), before.getAttr<gpu::AddressSpaceAttr>(
                                        gpu::AddressSpace::Workgroup)),
        loop.op.getLoc());
    memref::StoreOp::create(before, castForCell(before, init),
                            accumulator.cell);
    if (!result.use_empty())
      replaceByCell(after, result, accumulator.cell);
  }
  if (usesWorkgroupMemory) {
    before.setInsertionPoint(loop.op);
    gpu::BarrierOp::create(before);
  }
  if (!epilogue->hasTrait<OpTrait::IsTerminator>())
    after.take(epilogue);
}

//===----------------------------------------------------------------------===//
// The launch
//===----------------------------------------------------------------------===//

static OpFoldResult getStaticBound(AffineBound bound) {
  AffineMap map = bound.getMap();
  if (map.isSingleConstant())
    return getAsIndexOpFoldResult(map.getContext(),
                                  map.getSingleConstantResult());
  if (map.getNumResults() != 1 || isa<AffineBinaryOpExpr>(map.getResult(0)))
    return {};
  std::optional<int64_t> constant = getConstantIntValue(
      bound.getOperand(getOperandPosition(map.getResult(0), map.getNumDims())));
  return constant ? getAsIndexOpFoldResult(map.getContext(), *constant)
                  : OpFoldResult();
}

template <typename Extremum>
static OpFoldResult emitBound(KernelBuilder &builder, AffineBound bound) {
  if (OpFoldResult constant = getStaticBound(bound))
    return constant;
  AffineMap map = bound.getMap();
  if (map.getNumResults() > 1)
    return Extremum::create(builder, map, bound.getOperands()).getResult();
  if (isa<AffineBinaryOpExpr>(map.getResult(0)))
    return AffineApplyOp::create(builder, map, bound.getOperands()).getResult();
  return bound.getOperand(
      getOperandPosition(map.getResult(0), map.getNumDims()));
}

/// Chooses the width of each loop, and returns the size of its axis.
SmallVector<OpFoldResult> NestConverter::emitSizes(KernelBuilder &builder) {
  // Null where the count depends on an outer loop, or on being reached.
  SmallVector<OpFoldResult> counts;
  // The bounds of a loop that is never reached may be poison. This is zero if
  // an outer loop is empty.
  Value outerCount;
  bool isReachKnown = true;
  for (MappedLoop &loop : loops) {
    AffineForOp op = loop.op;
    bool mayTrap = outerCount && !(hasSafeDivisors(op.getLowerBoundMap()) &&
                                   hasSafeDivisors(op.getUpperBoundMap()));
    bool isOnHost = (getStaticBound(op.getLowerBound()) &&
                     getStaticBound(op.getUpperBound())) ||
                    (isReachKnown && !mayTrap &&
                     llvm::all_of(op.getControlOperands(), [&](Value value) {
                       return loops[0].op.isDefinedOutsideOfLoop(value);
                     }));
    OpFoldResult &count = counts.emplace_back();
    if (isOnHost) {
      OpFoldResult lower = emitBound<AffineMaxOp>(builder, op.getLowerBound());
      OpFoldResult upper = emitBound<AffineMinOp>(builder, op.getUpperBound());
      count = builder.tripCount(lower, upper,
                                builder.getIndexAttr(op.getStepAsInt()));
    }
    isReachKnown &= count && !isZeroInteger(count);
    if (auto dynamic = dyn_cast_if_present<Value>(count)) {
      if (outerCount) {
        Value zero = builder.constant(0);
        Value isReached = arith::CmpIOp::create(
            builder, arith::CmpIPredicate::ne, outerCount, zero);
        dynamic = arith::SelectOp::create(builder, isReached, dynamic, zero);
      }
      count = outerCount = dynamic;
    }
  }

  // Dynamic thread axes share the block evenly.
  constexpr int64_t kShare[] = {kMaxThreadsPerBlock, 32, 10};
  PerAxis<int64_t> block = {1, 1, 1};
  for (unsigned axis = 0; axis < numDims - numBlockDims; ++axis) {
    OpFoldResult count = counts[numBlockDims + axis];
    block[axis] = count ? getConstantIntValue(count).value_or(
                              kShare[numDims - numBlockDims - 1])
                        : kDefaultSize[axis];
  }
  block = fitBlockSize(block);

  SmallVector<OpFoldResult> sizes;
  for (auto [level, loop, count] : llvm::enumerate(loops, counts)) {
    if (level >= numBlockDims)
      loop.width = block[level - numBlockDims];
    else
      loop.width = count ? kMaxGridSize[level] : kDefaultSize[level];
    loop.width = std::min(loop.width, INT64_MAX / loop.op.getStepAsInt());
    sizes.push_back(count ? builder.launchSize(count, loop.width)
                          : builder.getIndexAttr(loop.width));
    loop.hasIdPerIteration =
        count && isa<Attribute>(count) && count == sizes.back();
  }
  return sizes;
}

/// Replaces the loop by the iterations that belong to its id.
static void distributeLoop(MappedLoop &loop) {
  AffineForOp op = loop.op;
  KernelBuilder builder(op);
  int64_t step = op.getStepAsInt();
  Value iv;
  if (loop.hasIdPerIteration) {
    iv = builder.offset(getStaticBound(op.getLowerBound()), loop.id,
                        builder.getIndexAttr(step));
  } else {
    AffineMap map = op.getLowerBoundMap();
    SmallVector<Value> operands(op.getLowerBoundOperands());
    // MLIR cannot print a sum with the least constant.
    if (map.isSingleConstant() && map.getSingleConstantResult() == INT64_MIN) {
      map = builder.getSymbolIdentityMap();
      operands = {builder.constant(INT64_MIN)};
    }
    operands.push_back(loop.id);
    SmallVector<AffineExpr> starts;
    for (AffineExpr lower : map.getResults())
      starts.push_back(lower +
                       builder.getAffineSymbolExpr(map.getNumSymbols()) * step);
    auto strided = AffineForOp::create(
        builder, operands,
        AffineMap::get(map.getNumDims(), map.getNumSymbols() + 1, starts,
                       op.getContext()),
        op.getUpperBoundOperands(), op.getUpperBoundMap(), step * loop.width);
    iv = strided.getInductionVar();
    builder.setInsertionPointToStart(strided.getBody());
  }
  op.getInductionVar().replaceAllUsesWith(iv);
  builder.take(&op.getBody()->front());
}

void NestConverter::convert() {
  AffineForOp root = loops[0].op;
  KernelBuilder builder(root);
  PerAxis<OpFoldResult> grid, block;
  for (auto [level, size] : llvm::enumerate(emitSizes(builder)))
    (level < numBlockDims ? grid[level] : block[level - numBlockDims]) = size;

  KernelBuilder after(root->getNextNode());
  for (auto [accumulator, init, result] : llvm::zip_equal(
           loops[0].accumulators, root.getInits(), root.getResults())) {
    accumulator.cell =
        memref::AllocOp::create(builder, getCellType(init.getType()));
    memref::StoreOp::create(builder, castForCell(builder, init),
                            accumulator.cell);
    replaceByCell(after, result, accumulator.cell);
    memref::DeallocOp::create(after, accumulator.cell);
  }

  gpu::LaunchOp launch = builder.enterLaunch(grid, block);
  root->moveBefore(launch.getBody().front().getTerminator());
  for (auto [level, loop] : llvm::enumerate(loops))
    loop.id = level < numBlockDims
                  ? getAxes(launch.getBlockIds())[level]
                  : getAxes(launch.getThreadIds())[level - numBlockDims];

  for (unsigned level = 1; level < numDims; ++level) {
    AffineForOp op = loops[level].op;
    for (auto [accumulator, init, result] : llvm::zip_equal(
             loops[level].accumulators, op.getInits(), op.getResults())) {
      if (!accumulator.outerPosition)
        continue;
      // Its iterations add to the outer cell, so only the start passes through.
      accumulator.cell =
          loops[level - 1].accumulators[*accumulator.outerPosition].cell;
      result.replaceAllUsesWith(init);
    }
    accumulate(level - 1);
    confineEpilogue(level, launch);
  }
  accumulate(numDims - 1);
  for (MappedLoop &loop : llvm::reverse(loops)) {
    distributeLoop(loop);
    loop.op.erase();
  }
}

namespace {
struct AffineToGPULaunch
    : loopfuzz::impl::AffineToGPULaunchPassBase<AffineToGPULaunch> {
  using Base::Base;

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (numBlockDims > 3 || numThreadDims > 3 ||
        numBlockDims + numThreadDims == 0) {
      function.emitError("gpu-block-dims and gpu-thread-dims must each be at "
                         "most 3, and not both 0");
      return signalPassFailure();
    }

    Buffers buffers(function);
    SmallVector<MappedLoops, 1> nests;
    bool isValid = true;
    walkInOrder(function.getBody(), [&](Operation *op) -> Operation * {
      auto root = dyn_cast<AffineForOp>(op);
      if (!root)
        return isa<gpu::LaunchOp, scf::ForallOp>(op) || yieldsSymbol(op)
                   ? nullptr
                   : op;
      isValid &= succeeded(findMappedLoops(root, numBlockDims, numThreadDims,
                                           buffers, nests.emplace_back()));
      return nullptr;
    });
    if (!isValid)
      return signalPassFailure();
    for (MappedLoops &nest : nests)
      NestConverter(std::move(nest), numBlockDims).convert();
    repairAffineOperands(function.getBody());
  }
};
} // namespace
