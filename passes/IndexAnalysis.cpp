#include "passes/IndexAnalysis.h"

#include "passes/AffineArithmetic.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"

using namespace mlir;
using namespace loopfuzz;

/// Bounds the work per op, which keeps the analysis linear.
constexpr unsigned kMaxExtremumSize = 32;

std::optional<int64_t> IndexForm::getConstant() const {
  return isSingle() ? getConstantValue(exprs[0]) : std::nullopt;
}

/// Whether `type` holds signed values that fit in an index.
static bool fitsIndex(Type type) {
  return type.isIndex() ||
         (type.isSignlessInteger() && type.getIntOrFloatBitWidth() > 1 &&
          type.getIntOrFloatBitWidth() <= 64);
}

Interval IndexAnalysis::getTypeRange(Type type) {
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  return {llvm::minIntN(width), llvm::maxIntN(width)};
}

static bool isNeverNegative(Value value) {
  if (Operation *op = value.getDefiningOp())
    return isa<ShapedDimOpInterface, gpu::ThreadIdOp, gpu::BlockIdOp,
               gpu::BlockDimOp, gpu::GridDimOp>(op);
  return isa<gpu::LaunchOp>(value.getParentBlock()->getParentOp()) &&
         value.getParentBlock()->isEntryBlock();
}

//===----------------------------------------------------------------------===//
// Symbols
//===----------------------------------------------------------------------===//

static bool isPositiveConstant(OpFoldResult value) {
  return getConstantIntValue(value).value_or(0) > 0;
}

/// MLIR calls ops pure that divide by any value, or read any element. So only
/// ops on scalars move, from dialects in which all that may trap is known.
static bool isSafeToHoist(Operation *op) {
  if (op->getNumResults() == 0 || op->getNumRegions() != 0 || !isPure(op))
    return false;
  if (isa<ShapedDimOpInterface>(op))
    return true;
  if (!isa<affine::AffineDialect, arith::ArithDialect, gpu::GPUDialect,
           index::IndexDialect>(op->getDialect()) ||
      llvm::any_of(op->getOperandTypes(), llvm::IsaPred<ShapedType>))
    return false;
  if (isa<arith::FloorDivSIOp, arith::RemSIOp, arith::RemUIOp>(op))
    return fitsIndex(op->getResult(0).getType()) &&
           isPositiveConstant(op->getOperand(1));
  if (auto split = dyn_cast<affine::AffineDelinearizeIndexOp>(op))
    return llvm::all_of(split.getEffectiveBasis(), isPositiveConstant);
  auto map = op->getAttrOfType<AffineMapAttr>("map");
  return !map || hasSafeDivisors(map.getValue());
}

bool IndexAnalysis::isInvariant(Value value) {
  return hoistable.contains(value.getDefiningOp()) || isAtOrAbove(value, scope);
}

void IndexAnalysis::hoist(Value value) {
  auto isPending = [&](Value operand) {
    return hoistable.contains(operand.getDefiningOp());
  };
  SmallVector<Operation *> stack;
  if (isPending(value))
    stack.push_back(value.getDefiningOp());
  while (!stack.empty()) {
    Operation *op = stack.back();
    auto pending = llvm::find_if(op->getOperands(), isPending);
    if (pending != op->operand_end()) {
      stack.push_back((*pending).getDefiningOp());
      continue;
    }
    op->moveBefore(scope.findAncestorOpInRegion(*op));
    hoistable.erase(stack.pop_back_val());
  }
}

AffineMap IndexAnalysis::bind(ArrayRef<AffineExpr> exprs,
                              SmallVectorImpl<Value> &operands) {
  SmallVector<Value> symbols;
  unsigned numDims = 0;
  DenseMap<AffineExpr, AffineExpr> renumbered;
  auto bindLeaf = [&](AffineExpr expr) {
    if (!isa<AffineDimExpr, AffineSymbolExpr>(expr) || renumbered.count(expr))
      return;
    Value &leaf = leaves[getOperandPosition(expr, /*numDims=*/0)];
    if (isa<AffineDimExpr>(expr)) {
      renumbered[expr] = builder.getAffineDimExpr(numDims++);
      operands.push_back(leaf);
      return;
    }
    hoist(leaf);
    if (!leaf.getType().isIndex()) {
      OpBuilder::InsertionGuard guard(builder);
      builder.setInsertionPointAfterValue(leaf);
      Interval range = getTypeRange(leaf.getType());
      leaf = arith::IndexCastOp::create(builder, leaf.getLoc(),
                                        builder.getIndexType(), leaf);
      forms[leaf].range = range;
    }
    renumbered[expr] = builder.getAffineSymbolExpr(symbols.size());
    symbols.push_back(leaf);
  };
  SmallVector<AffineExpr> results;
  for (AffineExpr expr : exprs) {
    expr.walk(bindLeaf);
    results.push_back(expr.replace(renumbered));
  }
  llvm::append_range(operands, symbols);
  return AffineMap::get(numDims, symbols.size(), results, builder.getContext());
}

//===----------------------------------------------------------------------===//
// The form of a value
//===----------------------------------------------------------------------===//

IndexForm IndexAnalysis::getConstant(int64_t value) {
  if (AffineExpr expr = makeConstantExpr(value, builder.getContext()))
    return {{expr}, false, {value, value}};
  return {};
}

/// `value` as a dimension or symbol of its own, if it can be one.
IndexForm IndexAnalysis::getLeaf(Value value, Interval range) {
  AffineExpr &expr = leafExprs[value];
  if (!expr) {
    OperandKind kind = isInvariant(value)
                           ? OperandKind::Symbol
                           : affineOperands.getKind(value, scope);
    if (kind == OperandKind::Invalid)
      return {};
    expr = kind == OperandKind::Symbol
               ? builder.getAffineSymbolExpr(leaves.size())
               : builder.getAffineDimExpr(leaves.size());
    leaves.push_back(value);
  }
  return {{expr}, false, range};
}

IndexForm IndexAnalysis::getSingle(Value value) {
  if (!fitsIndex(value.getType()))
    return {};
  if (std::optional<int64_t> constant = getConstantIntValue(value)) {
    IndexForm form = getConstant(*constant);
    return form && isCompactExpr(form.exprs[0])
               ? form
               : getLeaf(value, {*constant, *constant});
  }
  Interval range = getTypeRange(value.getType());
  if (auto known = forms.find(value); known != forms.end()) {
    const IndexForm &form = known->second;
    if (form.isSingle())
      return form;
    if (!form.mayWrap)
      range = form.range;
  } else if (isNeverNegative(value)) {
    range.min = 0;
  }
  return getLeaf(value, range);
}

IndexForm IndexAnalysis::getExtremum(Value value, bool isMin) {
  IndexForm form = forms.lookup(value);
  return form && form.isMin == isMin ? form : getSingle(value);
}

IndexForm IndexAnalysis::getAny(Value value) {
  IndexForm form = getSingle(value);
  return form ? form : forms.lookup(value);
}

/// A form without expressions is worth recording if it has a range.
void IndexAnalysis::record(Value value, IndexForm form) {
  if (form.isSingle()) {
    // A product of symbols is better a symbol, which keeps its users purely
    // affine. So is a large expression, which would leave them no room.
    AffineExpr expr = form.exprs[0];
    bool isOperand =
        affineOperands.getKind(value, scope) != OperandKind::Invalid;
    if (isCompactExpr(expr) ? !expr.isPureAffine() && isInvariant(value)
                            : isOperand || isInvariant(value))
      form.exprs.clear();
  }
  if (form || form.range.min != INT64_MIN)
    forms[value] = std::move(form);
}

void IndexAnalysis::recordInductionVar(Value value, const IndexForm &lower,
                                       const IndexForm &upper) {
  int64_t last = std::max(upper.range.max, INT64_MIN + 1) - 1;
  forms[value].range = {std::min(lower.range.min, last), last};
}

Operation *IndexAnalysis::visit(Operation *op) {
  op = affineOperands.visit(op, scope);
  builder.setInsertionPoint(op);
  if (op->getParentRegion() != &scope && isSafeToHoist(op) &&
      llvm::all_of(op->getOperands(),
                   [&](Value operand) { return isInvariant(operand); }))
    hoistable.insert(op);
  if (op->getNumRegions() != 0 || llvm::all_of(op->getResultTypes(), fitsIndex))
    analyze(op);
  return op;
}

IndexForm IndexAnalysis::seal(IndexForm form) {
  if (!form.mayWrap)
    return form;
  for (AffineExpr &expr : form.exprs) {
    SmallVector<Value> operands;
    AffineMap map = bind(expr, operands);
    auto apply = affine::AffineApplyOp::create(
        builder, builder.getInsertionPoint()->getLoc(), map, operands);
    leftovers.add(apply);
    affineOperands.visit(apply, scope);
    expr = getLeaf(apply, {}).exprs.front();
  }
  form.mayWrap = false;
  return form;
}

//===----------------------------------------------------------------------===//
// Arithmetic on forms
//===----------------------------------------------------------------------===//

/// The bounds of `lhs kind rhs`. A divisor is positive, or the result poison.
static std::pair<WideInt, WideInt> combineRanges(AffineExprKind kind,
                                                 Interval lhs, Interval rhs) {
  WideInt min = lhs.min, max = lhs.max;
  if (kind == AffineExprKind::Add)
    return {min + rhs.min, max + rhs.max};
  if (kind == AffineExprKind::Mul)
    return std::minmax(
        {min * rhs.min, min * rhs.max, max * rhs.min, max * rhs.max});
  int64_t least = std::max<int64_t>(rhs.min, 1);
  int64_t most = std::max<int64_t>(rhs.max, 1);
  if (kind == AffineExprKind::Mod)
    return {0, most - 1};
  auto divide = [&](int64_t dividend, int64_t divisor) -> WideInt {
    return kind == AffineExprKind::FloorDiv
               ? llvm::divideFloorSigned(dividend, divisor)
               : llvm::divideCeilSigned(dividend, divisor);
  };
  return std::minmax({divide(lhs.min, least), divide(lhs.min, most),
                      divide(lhs.max, least), divide(lhs.max, most)});
}

/// `wraps` says that the op wraps around where an affine one would overflow.
IndexForm IndexAnalysis::combine(AffineExprKind kind, IndexForm lhs,
                                 IndexForm rhs, bool wraps) {
  bool isDivision = kind != AffineExprKind::Add && kind != AffineExprKind::Mul;
  if (!isDivision && !rhs.isSingle())
    std::swap(lhs, rhs);
  if (!lhs || !rhs.isSingle())
    return {};

  IndexForm result;
  result.mayWrap = lhs.mayWrap || rhs.mayWrap;
  if (!lhs.isSingle()) {
    // Only a monotonic function can be applied to each side of an extremum.
    bool isScaled = kind == AffineExprKind::Mul;
    if (result.mayWrap || kind == AffineExprKind::Mod ||
        (isScaled && !rhs.getConstant()))
      return {};
    result.isMin = lhs.isMin != (isScaled && rhs.range.min < 0);
    if (lhs.sides) {
      auto [min, max] = combineRanges(kind, *lhs.sides, rhs.range);
      if (min < INT64_MIN || max > INT64_MAX)
        return {};
      result.sides = {int64_t(min), int64_t(max)};
    }
  }
  for (AffineExpr operand : lhs.exprs) {
    AffineExpr expr = combineExprs(kind, operand, rhs.exprs[0]);
    if (!expr)
      return {};
    // Simplifying `(x * 4) floordiv 4` to `x` would hide that `x * 4` wrapped.
    if (isDivision && lhs.mayWrap &&
        (expr.getKind() != kind ||
         cast<AffineBinaryOpExpr>(expr).getLHS() != operand))
      return combine(kind, seal(lhs), rhs);
    result.exprs.push_back(expr);
  }
  if (std::optional<int64_t> constant = result.getConstant())
    return getConstant(*constant);

  auto [min, max] = combineRanges(kind, lhs.range, rhs.range);
  result.range.min = std::clamp<WideInt>(min, INT64_MIN, INT64_MAX);
  result.range.max = std::clamp<WideInt>(max, INT64_MIN, INT64_MAX);
  result.mayWrap |= wraps && (min < INT64_MIN || max > INT64_MAX);
  return result;
}

IndexForm IndexAnalysis::negate(const IndexForm &form, bool wraps) {
  return combine(AffineExprKind::Mul, form, getConstant(-1), wraps);
}

/// The minimum or maximum of two forms, each single or of that same kind.
IndexForm IndexAnalysis::join(IndexForm lhs, const IndexForm &rhs, bool isMin,
                              bool isOfIndices) {
  if (!lhs || !rhs || lhs.exprs.size() + rhs.exprs.size() > kMaxExtremumSize)
    return {};
  for (AffineExpr expr : rhs.exprs)
    if (!llvm::is_contained(lhs.exprs, expr))
      lhs.exprs.push_back(expr);
  if (!isOfIndices || lhs.sides || rhs.sides)
    lhs.sides = {std::min(lhs.getSides().min, rhs.getSides().min),
                 std::max(lhs.getSides().max, rhs.getSides().max)};
  auto pick = [&](int64_t a, int64_t b) { return (a < b) == isMin ? a : b; };
  lhs.range = {pick(lhs.range.min, rhs.range.min),
               pick(lhs.range.max, rhs.range.max)};
  lhs.isMin = isMin;
  lhs.mayWrap |= rhs.mayWrap;
  return lhs;
}
