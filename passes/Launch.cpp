#include "passes/Launch.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace loopfuzz;

PerAxis<int64_t> loopfuzz::fitBlockSize(PerAxis<int64_t> wanted) {
  int64_t available = kMaxThreadsPerBlock;
  for (auto [size, limit] : llvm::zip_equal(wanted, kMaxBlockSize)) {
    size = std::clamp<int64_t>(size, 1, std::min(limit, available));
    available /= size;
  }
  return wanted;
}

PerAxis<Value> loopfuzz::getAxes(gpu::KernelDim3 values) {
  return {values.x, values.y, values.z};
}

std::optional<int64_t> loopfuzz::getStaticTripCount(OpFoldResult lower,
                                                    OpFoldResult upper,
                                                    OpFoldResult step) {
  std::optional<int64_t> first = getConstantIntValue(lower);
  std::optional<int64_t> end = getConstantIntValue(upper);
  std::optional<int64_t> stride = getConstantIntValue(step);
  if (!first || !end || !stride)
    return std::nullopt;
  if (*first >= *end || *stride <= 0)
    return 0;
  return std::min<uint64_t>(
      llvm::divideCeil(uint64_t(*end) - uint64_t(*first), uint64_t(*stride)),
      INT64_MAX);
}

Value KernelBuilder::materialize(OpFoldResult value) {
  return getValueOrCreateConstantIndexOp(*this, getLoc(), value);
}

Value KernelBuilder::constant(int64_t value) {
  return materialize(getIndexAttr(value));
}

OpFoldResult KernelBuilder::multiply(OpFoldResult lhs, OpFoldResult rhs) {
  std::optional<int64_t> left = getConstantIntValue(lhs);
  std::optional<int64_t> right = getConstantIntValue(rhs);
  if (left && right)
    return getIndexAttr(uint64_t(*left) * uint64_t(*right));
  if (left == 1 || right == 1)
    return left ? rhs : lhs;
  Value factor = materialize(lhs);
  return arith::MulIOp::create(*this, factor, materialize(rhs)).getResult();
}

Value KernelBuilder::offset(OpFoldResult base, Value index,
                            OpFoldResult stride) {
  Value scaled = materialize(multiply(index, stride));
  if (isZeroInteger(base))
    return scaled;
  return arith::AddIOp::create(*this, scaled, materialize(base));
}

OpFoldResult KernelBuilder::tripCount(OpFoldResult lower, OpFoldResult upper,
                                      OpFoldResult step) {
  if (std::optional<int64_t> count = getStaticTripCount(lower, upper, step))
    return getIndexAttr(*count);
  // Read as unsigned, the distance is right even if it wraps.
  Value first = materialize(lower);
  Value count = arith::MaxSIOp::create(*this, materialize(upper), first);
  if (!isZeroInteger(lower))
    count = arith::SubIOp::create(*this, count, first);
  if (isOneInteger(step))
    return count;
  // An empty loop must not trap on its step.
  Value divisor = materialize(step);
  if (getConstantIntValue(step).value_or(0) <= 0)
    divisor = arith::MaxSIOp::create(*this, divisor, constant(1));
  return arith::CeilDivUIOp::create(*this, count, divisor).getResult();
}

OpFoldResult KernelBuilder::launchSize(OpFoldResult count, int64_t limit) {
  if (std::optional<int64_t> known = getConstantIntValue(count))
    return getIndexAttr(std::clamp<uint64_t>(*known, 1, limit));
  Value size =
      arith::MinUIOp::create(*this, cast<Value>(count), constant(limit));
  return arith::MaxUIOp::create(*this, size, constant(1)).getResult();
}

gpu::LaunchOp KernelBuilder::enterLaunch(PerAxis<OpFoldResult> grid,
                                         PerAxis<OpFoldResult> block) {
  Value one;
  SmallVector<Value, 6> sizes;
  for (OpFoldResult size : llvm::concat<OpFoldResult>(grid, block)) {
    bool isOne = !size || isOneInteger(size);
    if (isOne && !one)
      one = constant(1);
    sizes.push_back(isOne ? one : materialize(size));
  }
  auto launch = gpu::LaunchOp::create(*this, sizes[0], sizes[1], sizes[2],
                                      sizes[3], sizes[4], sizes[5]);
  setInsertionPointToStart(&launch.getBody().front());
  setInsertionPoint(gpu::TerminatorOp::create(*this));
  return launch;
}

void KernelBuilder::enterIf(Value condition) {
  setInsertionPoint(
      scf::IfOp::create(*this, condition, /*withElseRegion=*/false)
          .thenYield());
}

void KernelBuilder::enterLeader(ArrayRef<Value> ids) {
  if (ids.empty())
    return;
  Value any = ids.front();
  for (Value id : ids.drop_front())
    any = arith::OrIOp::create(*this, any, id);
  enterIf(
      arith::CmpIOp::create(*this, arith::CmpIPredicate::eq, any, constant(0)));
}

void KernelBuilder::take(Operation *first) {
  Block *from = first->getBlock();
  getInsertionBlock()->getOperations().splice(
      getInsertionPoint(), from->getOperations(), first->getIterator(),
      std::prev(from->end()));
}

bool loopfuzz::isBoundToItsLaunch(Operation *op) {
  return isa_and_present<gpu::GPUDialect>(op->getDialect()) &&
         !isa<gpu::PrintfOp>(op);
}

bool loopfuzz::onlyReads(Operation *op) {
  auto effects = getEffectsRecursively(op);
  return effects && llvm::all_of(*effects, [](auto &effect) {
           return isa<MemoryEffects::Read>(effect.getEffect());
         });
}
