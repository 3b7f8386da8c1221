// Statements that compute scalars and indices.

#include "fuzzers/generator/Statements.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;
using namespace loopfuzz;

/// Unlike `convert`, also by the casts whose results have no known range.
static Value castFreely(ProgramBuilder &b, Value value, Type type) {
  if (value.getType().isIndex() != type.isIndex() && b.percent(35))
    return arith::IndexCastUIOp::create(b, type, value);
  return b.convert(value, type);
}

/// One half of a result that is twice as wide as its operands.
static Value emitWideOp(ProgramBuilder &b, Value lhs, Value rhs) {
  if (lhs.getType().isIndex())
    return lhs;
  Operation *op =
      b.percent(35) ? arith::AddUIExtendedOp::create(b, lhs, rhs).getOperation()
      : b.percent(50)
          ? arith::MulSIExtendedOp::create(b, lhs, rhs).getOperation()
          : arith::MulUIExtendedOp::create(b, lhs, rhs).getOperation();
  size_t half = b.percent(65);
  if (b.percent(60))
    b.hidden.push_back(op->getResult(!half));
  return op->getResult(half);
}

static Value emitIntegerOp(ProgramBuilder &b, Value lhs) {
  Type type = lhs.getType();
  Value rhs = b.percent(50) ? b.constant(type, b.pickNumber()) : b.scalar(type);
  // Rewrites look for an operand that comes back, as in (x - y) + y.
  if (Operation *source = lhs.getDefiningOp();
      source && source->getNumOperands() > 0 && b.percent(20))
    if (Value earlier = b.random.pick(source->getOperands());
        earlier.getType() == type)
      rhs = earlier;
  switch (b.random.weighted({10, 4, 2, 3, 2, 3})) {
  case 0: {
    if (b.percent(25))
      std::swap(lhs, rhs);
    Value result = b.binary(
        b.random.oneOf({"addi", "addi", "subi", "subi", "muli", "muli", "andi",
                        "ori", "xori", "minsi", "maxsi", "minui", "maxui"}),
        lhs, b.orPoison(rhs));
    if (isa<arith::ArithIntegerOverflowFlagsInterface>(
            result.getDefiningOp()) &&
        b.percent(15))
      result.getDefiningOp()->setAttr(
          "overflowFlags", arith::IntegerOverflowFlagsAttr::get(
                               b.getContext(), arith::IntegerOverflowFlags(
                                                   b.random.between(1, 3))));
    return result;
  }
  case 1:
    if (type.isInteger(1))
      return lhs;
    rhs = b.percent(70) ? b.constant(type, b.random.oneOf({1, 2, 3, 4, -2, -3}))
                        : b.binary("ori", rhs, b.constant(type, 1));
    return b.binary(b.random.oneOf({"divsi", "divui", "remsi", "remui",
                                    "floordivsi", "ceildivsi", "ceildivui"}),
                    lhs, rhs);
  case 2:
    return b.binary(
        b.random.oneOf({"shli", "shrsi", "shrui"}), lhs,
        b.constant(type, type.isInteger(1) ? 0 : b.random.below(8)));
  case 3: {
    Value test = arith::CmpIOp::create(
        b, arith::CmpIPredicate(b.random.below(10)), lhs, rhs);
    if (b.percent(30))
      return test;
    return arith::SelectOp::create(b, test, b.orPoison(lhs),
                                   b.percent(50) ? rhs : b.scalar(type));
  }
  case 4:
    return b.convert(emitWideOp(b, lhs, rhs), type);
  default:
    // The op between two casts may be one that works in either width.
    Value cast = castFreely(
        b, lhs, b.getIntegerType(b.random.oneOf({1, 8, 16, 32, 64})));
    return castFreely(b, b.percent(40) ? emitIntegerOp(b, cast) : cast, type);
  }
}

/// Mostly a number that some op treats as special.
static Value pickFloatOperand(ProgramBuilder &b, Type type) {
  if (b.percent(60))
    return b.scalar(type);
  using Limits = std::numeric_limits<double>;
  return arith::ConstantOp::create(
      b, b.getFloatAttr(
             type, b.random.oneOf({0.0, -0.0, 1.0, -1.0, 0.5, 2.5, -2.5, 200.0,
                                   Limits::infinity(), -Limits::infinity(),
                                   Limits::quiet_NaN()})));
}

static Type pickFloatType(ProgramBuilder &b) {
  return b.random.oneOf({b.getF16Type(), b.getF32Type(), b.getF64Type()});
}

static Value emitFloatOp(ProgramBuilder &b, Value lhs) {
  Type type = lhs.getType();
  if (b.percent(15))
    return arith::NegFOp::create(b, lhs);
  if (b.percent(15))
    return b.convert(lhs, pickFloatType(b));
  Value rhs = pickFloatOperand(b, type);
  if (b.percent(25)) {
    Value test = arith::CmpFOp::create(
        b, arith::CmpFPredicate(b.random.below(16)), lhs, rhs);
    return b.percent(50) ? test : arith::SelectOp::create(b, test, lhs, rhs);
  }
  if (b.percent(25))
    std::swap(lhs, rhs);
  return b.binary(
      b.random.oneOf({"addf", "subf", "mulf", "divf", "remf", "maximumf",
                      "minimumf", "maxnumf", "minnumf"}),
      lhs, rhs);
}

void loopfuzz::emitArithmetic(ProgramBuilder &b) {
  Value value = b.percent(35) ? b.materialize(b.pickTerm(/*affine=*/false))
                              : b.scalar(b.pickElementType());
  do {
    if (value.getType().isSignlessInteger() && b.percent(8)) {
      Type type = pickFloatType(b);
      value = b.percent(50) ? b.convert(value, type)
                            : arith::UIToFPOp::create(b, type, value);
    }
    value = isa<FloatType>(value.getType()) ? emitFloatOp(b, value)
                                            : emitIntegerOp(b, value);
  } while (b.percent(55));
}

/// Tests a value with a small range against a number at an end of that range.
void loopfuzz::emitRangeTest(ProgramBuilder &b) {
  if (b.getEnclosingOps().empty() && b.percent(70)) {
    bool isAffine = b.percent(25);
    b.buildNest(isAffine ? LoopKind::Affine : LoopKind::Scf,
                b.makeSpans(1, isAffine), [&](ValueRange) {
                  do
                    b.percent(50) ? emitRangeTest(b) : emitRangeArithmetic(b);
                  while (b.percent(40));
                });
    return;
  }
  Value value = b.materialize(b.makeExpr(b.random.below(3), /*affine=*/false));
  if (b.percent(30))
    value = b.convert(value, b.getIntegerType(b.random.oneOf({8, 32, 64})));
  Interval range = b.ranges.of(value);
  if (b.percent(35))
    value = emitIntegerOp(b, value);
  if (b.ranges.of(value).isKnown())
    range = b.ranges.of(value);
  int64_t end = range.isKnown() ? b.random.oneOf({range.lo, range.hi}) +
                                      b.random.between(-1, 1)
                                : b.pickNumber();
  if (end > 0 && b.percent(30))
    b.binary(b.random.oneOf({"remsi", "remui", "divsi", "minsi", "maxui"}),
             value, b.constant(value.getType(), end));
  else
    arith::CmpIOp::create(b, arith::CmpIPredicate(b.random.below(10)), value,
                          b.constant(value.getType(), end));
}

void loopfuzz::emitCopyOfOp(ProgramBuilder &b) {
  if (b.percent(40))
    b.percent(70) ? emitLoad(b) : emitIf(b);
  Value original = b.pickValue([&](Value value) {
    Operation *op = value.getDefiningOp();
    return op && isScalar(value.getType()) && !isa<arith::ConstantOp>(op) &&
           (!b.isInParallel() || isMemoryEffectFree(op));
  });
  if (!original)
    return;
  if (b.percent(40))
    emitStatement(b);
  if (!b.isInScope(original))
    return;
  Operation *copy = b.clone(*original.getDefiningOp());
  if (copy->getNumOperands() == 2 && b.percent(30) &&
      (copy->hasTrait<OpTrait::IsCommutative>() || isa<arith::SubIOp>(copy)))
    copy->setOperands({copy->getOperand(1), copy->getOperand(0)});
}

void loopfuzz::emitApply(ProgramBuilder &b) {
  AffineExpr expr = b.makeExpr(b.random.between(1, 3), b.percent(70));
  if (b.sometimes(Feature::HugeConstants, 50)) {
    int64_t huge =
        (int64_t(1) << b.random.oneOf({31, 32, 33})) + b.random.between(-1, 1);
    b.apply(b.random.oneOf({expr * huge, expr + huge, expr - huge, expr % huge,
                            expr.floorDiv(huge), expr.ceilDiv(huge)}));
  }
  Value value =
      b.has(Feature::ApplyChains) ? b.materialize(expr) : b.apply(expr);
  // Composing a result with one of its own operands lets terms cancel.
  while (b.percent(40)) {
    Values operands = b.bind(expr).operands;
    AffineExpr other = operands.empty() || b.percent(30)
                           ? b.makeExpr(1, /*affine=*/false)
                           : b.term(b.random.pick(operands));
    value = b.apply(b.term(b.orPoison(value)) * b.random.oneOf({1, 1, -1, 2}) +
                    other);
  }
}

void loopfuzz::emitMinMax(ProgramBuilder &b) {
  AffineExpr base = b.makeExpr(b.random.below(2), /*affine=*/false);
  do {
    // Results that differ by a constant or a range can be told apart
    // statically.
    Exprs results = {base};
    do
      results.push_back(b.random.oneOf(
          {b.number(b.random.between(-1, 6)), base + b.random.between(-2, 2),
           b.percent(50) ? b.makeExpr(1, /*affine=*/false) : base * 2}));
    while (b.percent(30));
    b.random.shuffle(results);
    auto [map, operands] = b.bind(results);
    Value value = b.percent(60)
                      ? Value(affine::AffineMinOp::create(b, map, operands))
                      : affine::AffineMaxOp::create(b, map, operands);
    base = b.term(value) + (b.percent(30) ? b.random.between(-2, 2) : 0);
    if (b.percent(15))
      b.apply(base.ceilDiv(b.pickDivisor()));
  } while (b.percent(45));
}

static SmallVector<OpFoldResult> makeBasis(ProgramBuilder &b, size_t count) {
  SmallVector<OpFoldResult> basis;
  while (basis.size() < count) {
    int64_t size = b.random.oneOf({1, 2, 2, 3, 4, 4, 6});
    if (b.percent(70))
      basis.push_back(b.getIndexAttr(size));
    else
      basis.push_back(
          b.orPoison(b.percent(40) ? b.index(size) : b.dynamicIndex({1, 4})));
  }
  return basis;
}

static Interval rangeOfSize(ProgramBuilder &b, OpFoldResult size) {
  if (std::optional<int64_t> constant = getConstantIntValue(size))
    return {*constant, *constant};
  return b.ranges.of(cast<Value>(size));
}

static Values delinearize(ProgramBuilder &b, Value linear,
                          ArrayRef<OpFoldResult> basis, bool fits = false) {
  int64_t capacity = 1;
  for (OpFoldResult size : basis)
    capacity *= std::max<int64_t>(rangeOfSize(b, size).lo, 0);
  bool hasOuterBound =
      (fits || b.ranges.of(linear).isWithin({0, capacity - 1})) &&
      b.percent(70);
  auto op = affine::AffineDelinearizeIndexOp::create(
      b, linear, basis.drop_front(!hasOuterBound && basis.size() > 1),
      hasOuterBound);
  Values parts = op.getResults();
  for (auto [result, size] :
       llvm::zip(llvm::reverse(ArrayRef(parts).drop_front(!hasOuterBound)),
                 llvm::reverse(basis)))
    b.ranges.assume(result, {0, rangeOfSize(b, size).hi - 1});
  return parts;
}

/// Another basis that shares its tail or its head with `basis`.
static SmallVector<OpFoldResult> varyBasis(ProgramBuilder &b,
                                           SmallVector<OpFoldResult> basis) {
  if (b.percent(45))
    basis[b.random.below(basis.size())] = makeBasis(b, 1).front();
  return basis;
}

void loopfuzz::emitDelinearize(ProgramBuilder &b) {
  SmallVector<OpFoldResult> basis = makeBasis(b, b.random.between(1, 4));
  Values parts = delinearize(
      b, b.materialize(b.makeExpr(b.random.below(3), b.percent(50))), basis);
  if (parts.size() != basis.size() || b.percent(45))
    return;
  if (b.percent(25)) {
    // The same sum as a linearisation, but as an expression.
    AffineExpr sum = b.number(0);
    for (auto [part, size] : llvm::zip(parts, varyBasis(b, basis)))
      sum = sum * getConstantIntValue(size).value_or(2) + b.term(part);
    b.apply(sum);
    return;
  }
  bool disjoint = b.percent(50);
  if (!disjoint)
    basis = varyBasis(b, basis);
  size_t skipped = b.random.below(parts.size());
  if (b.percent(30) && !disjoint)
    parts[b.random.below(parts.size())] = b.materialize(b.pickTerm(false));
  affine::AffineLinearizeIndexOp::create(
      b, ArrayRef(parts).drop_front(skipped),
      ArrayRef(basis).drop_front(skipped + (!skipped || b.percent(50))),
      disjoint);
}

void loopfuzz::emitLinearize(ProgramBuilder &b) {
  SmallVector<OpFoldResult> basis = makeBasis(b, b.random.between(1, 4));
  bool disjoint = b.percent(55);
  Values parts;
  for (OpFoldResult size : basis) {
    AffineExpr part =
        disjoint
            ? b.makeSubscript(std::max<int64_t>(rangeOfSize(b, size).lo, 1))
            : b.pickTerm(/*affine=*/false);
    if (disjoint && b.percent(50) && rangeOfSize(b, size).lo > 1)
      part = b.pickTerm(/*affine=*/false) % rangeOfSize(b, size).lo;
    parts.push_back(b.materialize(part));
  }
  Value linear = affine::AffineLinearizeIndexOp::create(
      b, parts, ArrayRef(basis).drop_front(b.percent(40)), disjoint);
  if (b.percent(50))
    return;
  SmallVector<OpFoldResult> other = varyBasis(b, basis);
  bool fits = disjoint && other == basis;
  // A finer basis for the same numbers.
  if (int64_t last = getConstantIntValue(other.back()).value_or(1);
      last % 2 == 0 && b.percent(50)) {
    other.back() = b.getIndexAttr(last / 2);
    other.insert(other.end() - b.percent(50), b.getIndexAttr(2));
  }
  delinearize(b, linear, other, fits);
}
