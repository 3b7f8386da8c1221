// convert-affine-to-gpu-launch. Each mapped loop is spread over one axis of the
// launch. Unless the axis is known to have one id per iteration, the loop stays
// and strides over it, so any bounds are right with any launch size.

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "passes/AffineArithmetic.h"
#include "passes/AffineOperands.h"
#include "passes/Dependences.h"
#include "passes/Launch.h"
#include "passes/Passes.h"
#include "passes/Reductions.h"
#include "passes/Traversal.h"

namespace loopfuzz {
#define GEN_PASS_DEF_AFFINETOGPULAUNCHPASS
#include "passes/Passes.h.inc"
} // namespace loopfuzz

using namespace mlir;
using namespace mlir::affine;
using namespace loopfuzz;
using arith::AtomicRMWKind;

namespace {
/// A value that a mapped loop carries. Each iteration starts from the identity
/// and adds what it yields to `cell` atomically.
struct Accumulator {
  ReductionChain chain;
  /// The value of the loop around it that its result only goes into, if any.
  std::optional<unsigned> outerPosition;
  Value cell;
};

struct MappedLoop {
  AffineForOp op;
  SmallVector<Accumulator, 1> accumulators;
  /// The threads of a block wait for each other after this loop.
  bool isSynchronized = false;
  /// The number of ids that it strides over, and the id itself.
  int64_t width = 1;
  bool hasIdPerIteration = false;
  Value id;
};

class Nest {
public:
  Nest(unsigned numBlockDims, unsigned numThreadDims)
      : numBlockDims(numBlockDims), numDims(numBlockDims + numThreadDims) {}
  /// Checks the nest under `root` without changing it.
  LogicalResult analyze(AffineForOp root, Buffers &buffers);
  void convert();

private:
  LogicalResult analyzeSurroundings(unsigned level);
  SmallVector<OpFoldResult> emitSizes(KernelBuilder &builder);
  void accumulate(unsigned level);
  void confineEpilogue(unsigned level, gpu::LaunchOp launch);

  unsigned numBlockDims, numDims;
  SmallVector<MappedLoop, 2> loops;
};
} // namespace

//===----------------------------------------------------------------------===//
// Checks
//===----------------------------------------------------------------------===//

/// Whether a result of `op` counts as an affine symbol only as long as `op` is
/// pure, which no op with a launch or an atomic in it is.
static bool yieldsSymbol(Operation *op) {
  return op->getNumRegions() != 0 &&
         llvm::any_of(op->getResults(), [](Value result) {
           return !isTopLevelValue(result) && isValidSymbol(result);
         });
}

static LogicalResult findAccumulators(MappedLoop &loop) {
  for (auto [position, carried] :
       llvm::enumerate(loop.op.getRegionIterArgs())) {
    ReductionChain &chain = loop.accumulators.emplace_back().chain;
    if (chain.follow(carried, loop.op.getBody()) != position || !chain.kind)
      return loop.op.emitOpError("carries a value that is not a reduction: #")
             << position;
  }
  return success();
}

/// Checks the ops that stand beside the loop at `level`, and its results.
LogicalResult Nest::analyzeSurroundings(unsigned level) {
  MappedLoop &loop = loops[level], &outer = loops[level - 1];
  // There is a barrier for all threads of a block, but not for any other group.
  bool canSynchronize = level == numBlockDims;
  bool isAfter = false;
  for (Operation &op : outer.op.getBody()->without_terminator()) {
    if (&op == loop.op)
      isAfter = true;
    else if (isAfter && canSynchronize)
      loop.isSynchronized |= !isMemoryEffectFree(&op);
    else if (!onlyReads(&op))
      return op.emitOpError("has side effects between two mapped loops");
  }

  for (auto [accumulator, result] :
       llvm::zip_equal(loop.accumulators, loop.op.getResults())) {
    ReductionChain onward = accumulator.chain;
    std::optional<unsigned> position =
        onward.follow(result, outer.op.getBody());
    if (position && outer.accumulators[*position].chain.kind == onward.kind) {
      accumulator.outerPosition = position;
      accumulator.chain = onward;
    } else if (canSynchronize) {
      loop.isSynchronized = true;
    } else {
      return loop.op.emitOpError("has a result that is needed before all of "
                                 "its iterations are known to be done");
    }
  }
  return success();
}

LogicalResult Nest::analyze(AffineForOp root, Buffers &buffers) {
  SmallVector<AffineForOp> ops{root};
  while (ops.size() < numDims) {
    auto nested = ops.back().getBody()->getOps<AffineForOp>();
    if (!llvm::hasSingleElement(nested))
      return ops.back().emitOpError("must hold exactly one loop, since ")
             << numDims << " loops are to be mapped";
    ops.push_back(*nested.begin());
  }

  Operation *synchronized = nullptr;
  for (auto [level, op] : llvm::enumerate(ops)) {
    loops.push_back({op});
    MappedLoop &loop = loops.back();
    if (failed(findAccumulators(loop)) ||
        (level > 0 && failed(analyzeSurroundings(level))))
      return failure();
    for (Accumulator &accumulator : loop.accumulators)
      for (Operation *combiner : accumulator.chain.combiners)
        if (isa<FloatType>(combiner->getResult(0).getType()) &&
            !hasFastMathFlag(combiner, arith::FastMathFlags::reassoc))
          return op.emitOpError(
              "carries a float reduction that may not be reassociated");
    if (yieldsSymbol(op) &&
        !llvm::all_of(loop.accumulators, [](const Accumulator &accumulator) {
          return accumulator.outerPosition.has_value();
        }))
      return op.emitOpError("has a result that must stay an affine symbol");
    if (loop.isSynchronized)
      synchronized = op;
  }
  return verifyParallel(ops, synchronized, buffers);
}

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
  result.replaceAllUsesWith(castInteger(
      builder, memref::LoadOp::create(builder, cell), result.getType()));
}

/// Turns the values that the loop at `level` carries into atomics.
void Nest::accumulate(unsigned level) {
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
void Nest::confineEpilogue(unsigned level, gpu::LaunchOp launch) {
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
SmallVector<OpFoldResult> Nest::emitSizes(KernelBuilder &builder) {
  // Null where the count depends on an outer loop.
  SmallVector<OpFoldResult> counts;
  // The bounds of a loop that is never reached may be poison. This is zero if
  // an outer loop is empty.
  Value outerCount;
  bool isReachKnown = true;
  for (MappedLoop &loop : loops) {
    AffineForOp op = loop.op;
    bool isOnHost = (getStaticBound(op.getLowerBound()) &&
                     getStaticBound(op.getUpperBound())) ||
                    (isReachKnown &&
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

void Nest::convert() {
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
    SmallVector<Nest, 1> nests;
    bool isValid = true;
    walkInOrder(function.getBody(), [&](Operation *op) -> Operation * {
      auto root = dyn_cast<AffineForOp>(op);
      if (!root)
        return isa<gpu::LaunchOp, scf::ForallOp>(op) || yieldsSymbol(op)
                   ? nullptr
                   : op;
      isValid &= succeeded(nests.emplace_back(numBlockDims, numThreadDims)
                               .analyze(root, buffers));
      return nullptr;
    });
    if (!isValid)
      return signalPassFailure();
    for (Nest &nest : nests)
      nest.convert();
    repairAffineOperands(function.getBody());
  }
};
} // namespace
