#include "fuzzers/generator/Ranges.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace loopfuzz;

static Interval spanning(std::initializer_list<int64_t> values) {
  Interval range{std::min(values), std::max(values)};
  return range.isKnown() ? range : Interval();
}

static Interval extremeOf(Interval a, Interval b, bool isMin) {
  return isMin ? Interval{std::min(a.lo, b.lo), std::min(a.hi, b.hi)}
               : Interval{std::max(a.lo, b.lo), std::max(a.hi, b.hi)};
}

static Interval applyToRanges(AffineExprKind kind, Interval a, Interval b) {
  if (!b.isKnown())
    return {};
  if (kind == AffineExprKind::Mod && b.lo > 0)
    return a.isWithin({0, b.lo - 1}) ? a : Interval{0, b.hi - 1};
  if (!a.isKnown())
    return {};
  if (kind == AffineExprKind::Add)
    return spanning({a.lo + b.lo, a.hi + b.hi});
  if (kind == AffineExprKind::Mul)
    return spanning({a.lo * b.lo, a.lo * b.hi, a.hi * b.lo, a.hi * b.hi});
  if (b.lo <= 0)
    return {};
  auto divide = [&](int64_t x, int64_t y) {
    return kind == AffineExprKind::CeilDiv ? llvm::divideCeilSigned(x, y)
                                           : llvm::divideFloorSigned(x, y);
  };
  return spanning({divide(a.lo, b.lo), divide(a.lo, b.hi), divide(a.hi, b.lo),
                   divide(a.hi, b.hi)});
}

static Interval ofLoop(Interval lower, Interval upper, Interval step) {
  Interval range{lower.lo, std::max(lower.lo, upper.hi - 1)};
  if (!range.isKnown() || !upper.isKnown())
    return {lower.lo, upper.hi < Interval::limit ? range.hi : Interval::limit};
  if (lower.getCount() == 1 && step.getCount() == 1 && step.lo > 1)
    range.hi -= (range.hi - range.lo) % step.lo;
  return range;
}

Interval Ranges::of(Value value) {
  if (!value.getType().isIntOrIndex())
    return {};
  // The first entry also ends a cycle in unreachable code.
  if (auto [entry, isNew] = known.try_emplace(value); !isNew)
    return entry->second;
  auto argument = dyn_cast<BlockArgument>(value);
  Interval range =
      argument ? ofArgument(argument) : ofResult(cast<OpResult>(value));
  if (auto type = dyn_cast<IntegerType>(value.getType());
      type && type.getWidth() < 32 &&
      (type.getWidth() < 8 || !range.isWithin({-128, 127})))
    range = {};
  return known[value] = range;
}

Interval Ranges::of(AffineExpr expr, ValueRange dims, ValueRange symbols) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return spanning({constant.getValue()});
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return of(dims[dim.getPosition()]);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return of(symbols[symbol.getPosition()]);
  auto binary = cast<AffineBinaryOpExpr>(expr);
  return applyToRanges(expr.getKind(), of(binary.getLHS(), dims, symbols),
                       of(binary.getRHS(), dims, symbols));
}

Interval Ranges::ofExtreme(AffineMap map, ValueRange operands, bool isMin) {
  std::optional<Interval> extreme;
  for (AffineExpr expr : map.getResults()) {
    Interval range = of(expr, operands, operands.drop_front(map.getNumDims()));
    extreme = extremeOf(range, extreme.value_or(range), isMin);
  }
  return extreme.value_or(Interval());
}

Interval Ranges::ofArgument(BlockArgument argument) {
  Operation *op = argument.getOwner()->getParentOp();
  unsigned number = argument.getArgNumber();
  if (!argument.getOwner()->isEntryBlock())
    return {};
  if (isa<FunctionOpInterface>(op))
    return argument.getType().isIndex() ? indexArgumentRange : Interval();
  if (isa<gpu::LaunchOp>(op) && number < 12) {
    Interval size = of(op->getOperand(
        cast<gpu::LaunchOp>(op).getAsyncDependencies().size() + number % 6));
    return number < 6 ? ofLoop({0, 0}, size, {1, 1}) : size;
  }
  if (number >= getInductionVars(op).size())
    return {};
  if (auto loop = dyn_cast<affine::AffineForOp>(op))
    return ofLoop(
        ofExtreme(loop.getLowerBoundMap(), loop.getLowerBoundOperands(), false),
        ofExtreme(loop.getUpperBoundMap(), loop.getUpperBoundOperands(), true),
        {loop.getStepAsInt(), loop.getStepAsInt()});
  if (auto loop = dyn_cast<affine::AffineParallelOp>(op))
    return ofLoop(ofExtreme(loop.getLowerBoundMap(number),
                            loop.getLowerBoundsOperands(), false),
                  ofExtreme(loop.getUpperBoundMap(number),
                            loop.getUpperBoundsOperands(), true),
                  spanning({loop.getSteps()[number]}));
  auto loop = cast<LoopLikeOpInterface>(op);
  auto ofBound = [&](std::optional<SmallVector<OpFoldResult>> bounds) {
    OpFoldResult bound = (*bounds)[number];
    auto value = dyn_cast<Value>(bound);
    return value ? of(value) : spanning({*getConstantIntValue(bound)});
  };
  return ofLoop(ofBound(loop.getLoopLowerBounds()),
                ofBound(loop.getLoopUpperBounds()),
                ofBound(loop.getLoopSteps()));
}

Interval Ranges::ofResult(OpResult result) {
  Operation *op = result.getOwner();
  auto operand = [&](unsigned number) { return of(op->getOperand(number)); };
  auto binary = [&](AffineExprKind kind) {
    return applyToRanges(kind, operand(0), operand(1));
  };
  if (auto constant = dyn_cast<arith::ConstantOp>(op)) {
    auto value = cast<IntegerAttr>(constant.getValue()).getValue();
    return spanning({value.trySExtValue().value_or(Interval::limit)});
  }
  if (isa<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(op))
    return ofExtreme(op->getAttrOfType<AffineMapAttr>("map").getValue(),
                     op->getOperands(), isa<affine::AffineMinOp>(op));
  if (isa<arith::AddIOp>(op))
    return binary(AffineExprKind::Add);
  if (isa<arith::MulIOp>(op))
    return binary(AffineExprKind::Mul);
  if (isa<arith::SubIOp>(op))
    return applyToRanges(AffineExprKind::Add, operand(0),
                         {-operand(1).hi, -operand(1).lo});
  if (isa<arith::MinSIOp, arith::MaxSIOp>(op))
    return extremeOf(operand(0), operand(1), isa<arith::MinSIOp>(op));
  if (isa<arith::RemUIOp>(op) ||
      (isa<arith::RemSIOp>(op) && operand(0).lo >= 0))
    return binary(AffineExprKind::Mod);
  if (isa<arith::FloorDivSIOp>(op) ||
      (isa<arith::DivSIOp, arith::DivUIOp>(op) && operand(0).lo >= 0))
    return binary(AffineExprKind::FloorDiv);
  if (isa<arith::CeilDivSIOp>(op))
    return binary(AffineExprKind::CeilDiv);
  if (isa<arith::IndexCastOp, arith::ExtSIOp>(op))
    return operand(0);
  if (isa<arith::SelectOp>(op))
    return {std::min(operand(1).lo, operand(2).lo),
            std::max(operand(1).hi, operand(2).hi)};
  if (auto dim = dyn_cast<memref::DimOp>(op)) {
    auto type = dyn_cast<MemRefType>(dim.getSource().getType());
    if (Interval position = operand(1);
        type && position.getCount() == 1 &&
        position.isWithin({0, type.getRank() - 1}))
      return extentOf(dim.getSource(), position.lo);
  }
  return {};
}

Interval Ranges::extentOf(Value memref, unsigned dim) {
  constexpr Interval anySize = {1, 8};
  auto type = cast<MemRefType>(memref.getType());
  if (!type.isDynamicDim(dim))
    return {std::min(type.getDimSize(dim), Interval::limit - 1),
            std::min(type.getDimSize(dim), Interval::limit - 1)};
  Operation *op = memref.getDefiningOp();
  if (!op)
    return dynamicExtentRange;
  // Only unreachable code can make a view of itself.
  if (getRoot(memref).getDefiningOp<ViewLikeOpInterface>())
    return anySize;
  if (auto transpose = dyn_cast<memref::TransposeOp>(op))
    return extentOf(transpose.getIn(),
                    transpose.getPermutation().getDimPosition(dim));
  if (isa<memref::DistinctObjectsOp>(op))
    return extentOf(op->getOperand(cast<OpResult>(memref).getResultNumber()),
                    dim);
  if (isa<memref::CastOp, memref::MemorySpaceCastOp, memref::AssumeAlignmentOp>(
          op))
    return isa<MemRefType>(op->getOperand(0).getType())
               ? extentOf(op->getOperand(0), dim)
               : anySize;
  if (auto collapse = dyn_cast<memref::CollapseShapeOp>(op)) {
    Interval product = {1, 1};
    SmallVector<ReassociationIndices> groups =
        llvm::to_vector(collapse.getReassociationIndices());
    for (int64_t part : groups[dim])
      product = applyToRanges(AffineExprKind::Mul, product,
                              extentOf(collapse.getSrc(), part));
    return product.isKnown() ? product : anySize;
  }

  ValueRange sizes;
  if (isa<memref::AllocOp, memref::AllocaOp>(op))
    sizes = op->getOperands().take_front(type.getNumDynamicDims());
  else if (auto view = dyn_cast<OffsetSizeAndStrideOpInterface>(op))
    sizes = view.getSizes();
  else if (isa<memref::ExpandShapeOp, memref::ReallocOp, memref::ViewOp>(op))
    sizes = op->getOperands().drop_front(isa<memref::ViewOp>(op) ? 2 : 1);
  if (sizes.size() != type.getNumDynamicDims())
    return anySize;
  Interval size = of(sizes[type.getDynamicDimIndex(dim)]);
  return size.isKnown() ? size : anySize;
}

SmallVector<Value> loopfuzz::getInductionVars(Operation *op) {
  auto firstArguments = [&](size_t count) {
    return SmallVector<Value>(
        op->getRegion(0).getArguments().take_front(count));
  };
  if (isa<affine::AffineForOp, scf::ForOp>(op))
    return firstArguments(1);
  if (isa<affine::AffineParallelOp, scf::ParallelOp>(op))
    return firstArguments(op->getRegion(0).getNumArguments());
  if (auto forall = dyn_cast<scf::ForallOp>(op))
    return firstArguments(forall.getRank());
  if (isa<gpu::LaunchOp>(op))
    return firstArguments(6);
  return {};
}

Value loopfuzz::getRoot(Value memref) {
  constexpr unsigned maxViews = 32;
  for (unsigned depth = 0; depth < maxViews; ++depth) {
    Operation *op = memref.getDefiningOp();
    OpOperand *source = nullptr;
    if (isa_and_nonnull<ViewLikeOpInterface, memref::TransposeOp>(op))
      source = &op->getOpOperand(0);
    else if (isa_and_nonnull<memref::DistinctObjectsOp>(op))
      source = &op->getOpOperand(cast<OpResult>(memref).getResultNumber());
    else if (isa_and_nonnull<affine::AffineForOp, scf::ForOp>(op))
      source =
          cast<LoopLikeOpInterface>(op).getTiedLoopInit(cast<OpResult>(memref));
    else if (Operation *loop = memref.getParentBlock()->getParentOp();
             !op && isa<affine::AffineForOp, scf::ForOp>(loop))
      source = cast<LoopLikeOpInterface>(loop).getTiedLoopInit(
          cast<BlockArgument>(memref));
    if (!source)
      break;
    memref = source->get();
  }
  return memref;
}

bool loopfuzz::shareRoot(Value first, Value second) {
  first = getRoot(first);
  second = getRoot(second);
  auto firstGlobal = first.getDefiningOp<memref::GetGlobalOp>();
  auto secondGlobal = second.getDefiningOp<memref::GetGlobalOp>();
  return first == second || (firstGlobal && secondGlobal &&
                             firstGlobal.getName() == secondGlobal.getName());
}
