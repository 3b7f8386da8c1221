// What each op computes, in the terms of IndexAnalysis.

#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "passes/AffineArithmetic.h"
#include "passes/IndexAnalysis.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::affine;
using namespace loopfuzz;

//===----------------------------------------------------------------------===//
// The affine dialect
//===----------------------------------------------------------------------===//

IndexForm IndexAnalysis::evaluate(AffineExpr expr, unsigned numDims,
                                  ValueRange operands) {
  if (std::optional<int64_t> constant = getConstantValue(expr))
    return getConstant(*constant);
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return getAny(operands[getOperandPosition(expr, numDims)]);
  IndexForm lhs = evaluate(binary.getLHS(), numDims, operands);
  return combine(expr.getKind(), lhs,
                 evaluate(binary.getRHS(), numDims, operands));
}

IndexForm IndexAnalysis::evaluate(AffineMap map, ValueRange operands,
                                  bool isMin) {
  IndexForm result;
  for (auto [position, expr] : llvm::enumerate(map.getResults())) {
    IndexForm form = evaluate(expr, map.getNumDims(), operands);
    if (!form.isSingle() && form.isMin != isMin)
      return {};
    result = position == 0 ? form : join(result, form, isMin);
  }
  return result;
}

IndexForm IndexAnalysis::evaluate(OpFoldResult value) {
  if (auto dynamic = dyn_cast<Value>(value))
    return getSingle(dynamic);
  return getConstant(*getConstantIntValue(value));
}

IndexForm IndexAnalysis::linearize(AffineLinearizeIndexOp op) {
  ValueRange indices = op.getMultiIndex();
  SmallVector<OpFoldResult> basis = op.getEffectiveBasis();
  if (indices.empty())
    return {};
  auto split = indices[0].getDefiningOp<AffineDelinearizeIndexOp>();
  if (split && llvm::equal(split.getResults(), indices) &&
      split.getEffectiveBasis() == basis)
    return getAny(split.getLinearIndex());

  IndexForm sum = getAny(indices[0]);
  for (auto [index, size] : llvm::zip_equal(indices.drop_front(), basis)) {
    sum = combine(AffineExprKind::Mul, sum, evaluate(size));
    sum = combine(AffineExprKind::Add, sum, getAny(index));
  }
  return sum;
}

void IndexAnalysis::delinearize(AffineDelinearizeIndexOp op) {
  if (op.getNumResults() == 0)
    return;
  // The outer bound takes no part in the computation.
  SmallVector<OpFoldResult> basis = op.getEffectiveBasis();
  IndexForm rest = getAny(op.getLinearIndex());
  for (unsigned position = basis.size(); position > 0; --position) {
    IndexForm size = evaluate(basis[position - 1]);
    record(op.getResult(position), combine(AffineExprKind::Mod, rest, size));
    rest = combine(AffineExprKind::FloorDiv, rest, size);
  }
  record(op.getResult(0), rest);
}

//===----------------------------------------------------------------------===//
// Division
//===----------------------------------------------------------------------===//

/// Affine division is defined for positive divisors only.
IndexForm IndexAnalysis::divide(AffineExprKind kind, const IndexForm &lhs,
                                const IndexForm &rhs) {
  return rhs.range.min > 0 ? combine(kind, lhs, rhs) : IndexForm();
}

IndexForm IndexAnalysis::analyzeDivision(Operation *op) {
  IndexForm lhs = getAny(op->getOperand(0)), rhs = getSingle(op->getOperand(1));
  if (isa<arith::FloorDivSIOp, index::FloorDivSOp>(op))
    return divide(AffineExprKind::FloorDiv, lhs, rhs);
  if (isa<arith::CeilDivSIOp, index::CeilDivSOp>(op))
    return divide(AffineExprKind::CeilDiv, lhs, rhs);

  bool isNatural = lhs.range.min >= 0;
  int64_t divisor = rhs.getConstant().value_or(0);
  if (isa<arith::DivSIOp, index::DivSOp>(op)) {
    // It rounds towards zero, if at all.
    if (isNatural || (divisor > 0 && lhs.isSingle() &&
                      lhs.exprs[0].getLargestKnownDivisor() % divisor == 0))
      return divide(AffineExprKind::FloorDiv, lhs, rhs);
    return lhs.range.max <= 0 ? divide(AffineExprKind::CeilDiv, lhs, rhs)
                              : IndexForm();
  }
  bool isUnsignedRemainder = isa<arith::RemUIOp, index::RemUOp>(op);
  if (isNatural && lhs) {
    if (isUnsignedRemainder || isa<arith::RemSIOp, index::RemSOp>(op))
      return divide(AffineExprKind::Mod, lhs, rhs);
    bool roundsUp = isa<arith::CeilDivUIOp, index::CeilDivUOp>(op);
    return divide(roundsUp ? AffineExprKind::CeilDiv : AffineExprKind::FloorDiv,
                  lhs, rhs);
  }
  if (isUnsignedRemainder && divisor > 0)
    return {{}, false, {0, divisor - 1}};
  return {};
}

/// Whether `value` is `OpType(lhs, rhs)`.
template <typename OpType>
static bool isBinary(Value value, OpFoldResult lhs, OpFoldResult rhs) {
  auto op = value.getDefiningOp<OpType>();
  return op && isEqualConstantIntOrValue(op.getLhs(), lhs) &&
         isEqualConstantIntOrValue(op.getRhs(), rhs);
}

/// Recognizes minimum and maximum, and the sequences that lower-affine emits
/// for mod, floordiv and ceildiv.
IndexForm IndexAnalysis::analyzeSelect(Operation *op) {
  using arith::AddIOp, arith::SubIOp, arith::CmpIPredicate;
  auto compare = op->getOperand(0).getDefiningOp<arith::CmpIOp>();
  if (!compare || compare.getLhs().getType() != op->getResult(0).getType())
    return {};
  Value onTrue = op->getOperand(1), onFalse = op->getOperand(2);
  Value x = compare.getLhs();
  CmpIPredicate predicate = compare.getPredicate();
  bool isBelow = predicate == CmpIPredicate::slt;
  bool isAtMost = predicate == CmpIPredicate::sle;
  if (!isBelow && !isAtMost && predicate != CmpIPredicate::sgt &&
      predicate != CmpIPredicate::sge)
    return {};

  bool inOrder = isBinary<arith::CmpIOp>(compare, onTrue, onFalse);
  if (inOrder || isBinary<arith::CmpIOp>(compare, onFalse, onTrue)) {
    bool isMin = inOrder == (isBelow || isAtMost);
    IndexForm lhs = getExtremum(onTrue, isMin);
    return join(lhs, getExtremum(onFalse, isMin), isMin, x.getType().isIndex());
  }
  if (!isZeroInteger(compare.getRhs()))
    return {};

  auto divideValues = [&](AffineExprKind kind, Value lhs, Value rhs) {
    IndexForm dividend = getAny(lhs);
    return divide(kind, dividend, getSingle(rhs));
  };
  auto remainder = x.getDefiningOp<arith::RemSIOp>();
  if (isBelow && remainder && onFalse == x &&
      isBinary<AddIOp>(onTrue, x, remainder.getRhs()))
    return divideValues(AffineExprKind::Mod, remainder.getLhs(),
                        remainder.getRhs());

  // The other two mirror a negative dividend, divide, and mirror the quotient.
  auto mirrored = onTrue.getDefiningOp<SubIOp>();
  auto quotient =
      mirrored ? mirrored.getRhs().getDefiningOp<arith::DivSIOp>() : nullptr;
  auto dividend =
      quotient ? quotient.getLhs().getDefiningOp<arith::SelectOp>() : nullptr;
  OpFoldResult mirror = builder.getIndexAttr(isBelow ? -1 : 0);
  if (!dividend || dividend.getCondition() != compare ||
      !isBinary<SubIOp>(onTrue, mirror, quotient.getResult()) ||
      !isBinary<SubIOp>(dividend.getTrueValue(), mirror, x))
    return {};
  if (isBelow && dividend.getFalseValue() == x && onFalse == quotient)
    return divideValues(AffineExprKind::FloorDiv, x, quotient.getRhs());

  OpFoldResult one = builder.getIndexAttr(1);
  if (!isAtMost || !isBinary<SubIOp>(dividend.getFalseValue(), x, one) ||
      !isBinary<AddIOp>(onFalse, quotient.getResult(), one))
    return {};
  IndexForm lhs = getAny(x);
  if (lhs.range.min > getTypeRange(x.getType()).min)
    return divideValues(AffineExprKind::CeilDiv, x, quotient.getRhs());
  // The sequence is no ceildiv for the least value, whose negation wraps.
  if (!x.getType().isIndex())
    return {};
  lhs = negate(lhs, /*wraps=*/true);
  return negate(
      divide(AffineExprKind::FloorDiv, lhs, getSingle(quotient.getRhs())));
}

//===----------------------------------------------------------------------===//
// Other arithmetic
//===----------------------------------------------------------------------===//

IndexForm IndexAnalysis::analyzeBinary(Operation *op) {
  Value left = op->getOperand(0), right = op->getOperand(1);
  bool isMin = isa<arith::MinSIOp, index::MinSOp>(op);
  if (isMin || isa<arith::MaxSIOp, index::MaxSOp>(op)) {
    IndexForm lhs = getExtremum(left, isMin);
    return join(lhs, getExtremum(right, isMin), isMin,
                left.getType().isIndex());
  }

  IndexForm lhs = getAny(left), rhs = getAny(right);
  int64_t constant = rhs.getConstant().value_or(-1);
  if (isa<arith::AndIOp, index::AndOp>(op))
    return constant >= 0 && llvm::isMask_64(constant)
               ? combine(AffineExprKind::Mod, lhs, getConstant(constant + 1))
               : IndexForm();

  bool shiftsRight = isa<arith::ShRSIOp, index::ShrSOp>(op);
  if (shiftsRight || isa<arith::ShLIOp, index::ShlOp>(op))
    rhs = constant >= 0 && constant < 62 ? getConstant(int64_t(1) << constant)
                                         : IndexForm();
  if (shiftsRight)
    return combine(AffineExprKind::FloorDiv, lhs, rhs);

  auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  bool wraps = !flags || !flags.hasNoSignedWrap();
  bool subtracts = isa<arith::SubIOp, index::SubOp>(op);
  if (subtracts)
    rhs = negate(rhs, wraps);
  bool adds = subtracts || isa<arith::AddIOp, index::AddOp>(op);
  IndexForm result = combine(adds ? AffineExprKind::Add : AffineExprKind::Mul,
                             lhs, rhs, wraps);

  // A narrow type wraps where an affine expression does not overflow.
  Interval limits = getTypeRange(left.getType()), &range = result.range;
  if (wraps && (range.min < limits.min || range.max > limits.max))
    return {};
  range = {std::clamp(range.min, limits.min, limits.max),
           std::clamp(range.max, limits.min, limits.max)};
  return result;
}

/// A cast that keeps the signed value has the form of its operand.
IndexForm IndexAnalysis::analyzeCast(Operation *op) {
  IndexForm form = getAny(op->getOperand(0));
  Interval limits = getTypeRange(op->getResult(0).getType());
  if (isa<arith::IndexCastUIOp, arith::ExtUIOp, index::CastUOp>(op))
    limits.min = 0;
  if (form.range.min < limits.min || form.range.max > limits.max ||
      (form.mayWrap && limits.min != INT64_MIN))
    return {};
  // Binding the operand as a symbol would only repeat this cast.
  if (form.isSingle() && isa<AffineSymbolExpr>(form.exprs[0]) &&
      op->getResult(0).getType().isIndex() && isInvariant(op->getResult(0)))
    form.exprs.clear();
  return form;
}

IndexForm IndexAnalysis::analyzeResult(Operation *op) {
  if (auto apply = dyn_cast<AffineApplyOp>(op))
    return evaluate(apply.getMap().getResult(0), apply.getMap().getNumDims(),
                    op->getOperands());
  if (auto min = dyn_cast<AffineMinOp>(op))
    return evaluate(min.getMap(), op->getOperands(), /*isMin=*/true);
  if (auto max = dyn_cast<AffineMaxOp>(op))
    return evaluate(max.getMap(), op->getOperands(), /*isMin=*/false);
  if (auto linearized = dyn_cast<AffineLinearizeIndexOp>(op))
    return linearize(linearized);
  if (isa<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::ShLIOp,
          arith::ShRSIOp, arith::AndIOp, arith::MinSIOp, arith::MaxSIOp,
          index::AddOp, index::SubOp, index::MulOp, index::ShlOp, index::ShrSOp,
          index::AndOp, index::MinSOp, index::MaxSOp>(op))
    return analyzeBinary(op);
  if (isa<arith::DivSIOp, arith::DivUIOp, arith::FloorDivSIOp,
          arith::CeilDivSIOp, arith::CeilDivUIOp, arith::RemSIOp,
          arith::RemUIOp, index::DivSOp, index::DivUOp, index::FloorDivSOp,
          index::CeilDivSOp, index::CeilDivUOp, index::RemSOp, index::RemUOp>(
          op))
    return analyzeDivision(op);
  if (isa<arith::IndexCastOp, arith::IndexCastUIOp, arith::ExtSIOp,
          arith::ExtUIOp, arith::TruncIOp, index::CastSOp, index::CastUOp>(op))
    return analyzeCast(op);
  return isa<arith::SelectOp>(op) ? analyzeSelect(op) : IndexForm();
}

void IndexAnalysis::analyze(Operation *op) {
  auto addLoop = [&](Value iv, AffineMap lowerMap, ValueRange lowerOperands,
                     AffineMap upperMap, ValueRange upperOperands) {
    IndexForm lower = evaluate(lowerMap, lowerOperands, /*isMin=*/false);
    recordInductionVar(iv, lower,
                       evaluate(upperMap, upperOperands, /*isMin=*/true));
  };
  if (auto loop = dyn_cast<AffineForOp>(op)) {
    addLoop(loop.getInductionVar(), loop.getLowerBoundMap(),
            loop.getLowerBoundOperands(), loop.getUpperBoundMap(),
            loop.getUpperBoundOperands());
  } else if (auto band = dyn_cast<AffineParallelOp>(op)) {
    for (auto [dim, iv] : llvm::enumerate(band.getIVs()))
      addLoop(iv, band.getLowerBoundMap(dim), band.getLowerBoundsOperands(),
              band.getUpperBoundMap(dim), band.getUpperBoundsOperands());
  } else if (auto split = dyn_cast<AffineDelinearizeIndexOp>(op)) {
    delinearize(split);
  } else if (op->getNumResults() == 1 && op->getNumRegions() == 0) {
    record(op->getResult(0), analyzeResult(op));
  }
}
