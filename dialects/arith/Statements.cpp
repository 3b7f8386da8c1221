// Statements that compute scalars, and that put a range analysis to the test.

#include "dialects/arith/Parts.h"

#include "fuzzers/generator/IntegerOps.h"
#include "fuzzers/generator/Statements.h"

using namespace mlir;
using namespace loopfuzz;

/// Unlike `convert`, also by the casts whose results have no known range.
static Value castFreely(ProgramBuilder &b, Value value, Type type) {
  if (value.getType().isIndex() != type.isIndex() && b.percent(35))
    return arith::IndexCastUIOp::create(b, type, value);
  return b.scalars.convert(value, type);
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
    b.scope.retire(op->getResult(!half));
  return op->getResult(half);
}

static Value emitIntegerOp(ProgramBuilder &b, Value lhs) {
  Type type = lhs.getType();
  Value rhs = b.percent(50) ? b.scalars.constant(type, b.scalars.pickNumber())
                            : b.scalars.pick(type);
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
    Value result = b.scalars.binary(
        b.random.oneOf({"addi", "addi", "subi", "subi", "muli", "muli", "andi",
                        "ori", "xori", "minsi", "maxsi", "minui", "maxui"}),
        lhs, b.scalars.orPoison(rhs));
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
    rhs = b.percent(70)
              ? b.scalars.constant(type, b.random.oneOf({1, 2, 3, 4, -2, -3}))
              : b.scalars.binary("ori", rhs, b.scalars.constant(type, 1));
    return b.scalars.binary(
        b.random.oneOf({"divsi", "divui", "remsi", "remui", "floordivsi",
                        "ceildivsi", "ceildivui"}),
        lhs, rhs);
  case 2:
    return b.scalars.binary(
        b.random.oneOf({"shli", "shrsi", "shrui"}), lhs,
        b.scalars.constant(type, type.isInteger(1) ? 0 : b.random.below(8)));
  case 3: {
    Value test = arith::CmpIOp::create(
        b, arith::CmpIPredicate(b.random.below(10)), lhs, rhs);
    if (b.percent(30))
      return test;
    return arith::SelectOp::create(b, test, b.scalars.orPoison(lhs),
                                   b.percent(50) ? rhs : b.scalars.pick(type));
  }
  case 4:
    return b.scalars.convert(emitWideOp(b, lhs, rhs), type);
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
    return b.scalars.pick(type);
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
    return b.scalars.convert(lhs, pickFloatType(b));
  Value rhs = pickFloatOperand(b, type);
  if (b.percent(25)) {
    Value test = arith::CmpFOp::create(
        b, arith::CmpFPredicate(b.random.below(16)), lhs, rhs);
    return b.percent(50) ? test : arith::SelectOp::create(b, test, lhs, rhs);
  }
  if (b.percent(25))
    std::swap(lhs, rhs);
  return b.scalars.binary(
      b.random.oneOf({"addf", "subf", "mulf", "divf", "remf", "maximumf",
                      "minimumf", "maxnumf", "minnumf"}),
      lhs, rhs);
}

static void emitArithmetic(ProgramBuilder &b) {
  Value value =
      b.percent(35)
          ? b.indices.materialize(b.indices.pickTerm(/*affine=*/false))
          : b.scalars.pick(b.scalars.pickElementType());
  do {
    if (value.getType().isSignlessInteger() && b.percent(8)) {
      Type type = pickFloatType(b);
      value = b.percent(50) ? b.scalars.convert(value, type)
                            : arith::UIToFPOp::create(b, type, value);
    }
    value = isa<FloatType>(value.getType()) ? emitFloatOp(b, value)
                                            : emitIntegerOp(b, value);
  } while (b.percent(55));
}

namespace {
/// A value, and the ends of its range.
struct Ranged {
  Value value;
  int64_t lo, hi;
};
} // namespace

/// A value that can be any of a few numbers from `lo` on.
static Ranged makeRanged(ProgramBuilder &b, Type type, int64_t lo) {
  int64_t hi = lo + b.random.oneOf({0, 1, 2, 3, 3, 5});
  Value low = b.scalars.constant(type, lo);
  if (lo == hi)
    return {low, lo, hi};
  if (b.percent(30)) {
    Value test = b.scalars.condition();
    return {arith::SelectOp::create(b, test, low, b.scalars.constant(type, hi)),
            lo, hi};
  }
  Value value = b.scalars.convert(
      b.indices.materialize(b.indices.pickTerm(/*affine=*/false)), type);
  Interval range = b.ranges.of(value);
  int64_t start = range.isKnown() ? range.lo : 0;
  value = b.scalars.binary("addi", value,
                           b.scalars.constant(type, uint64_t(lo) - start));
  if (range.isKnown() && !b.scope.getLoopIndices().empty() && b.percent(60))
    return {value, lo, lo + range.getCount() - 1};
  value = b.scalars.binary("maxsi", value, low);
  return {b.scalars.binary("minsi", value, b.scalars.constant(type, hi)), lo,
          hi};
}

/// What MLIR's folder makes of `op` at one corner of its operands' ranges. It
/// only chooses a number to compare with, so a wrong one does no harm.
static int64_t foldAtCorner(ProgramBuilder &b, Operation *op,
                            ArrayRef<Ranged> operands) {
  SmallVector<Attribute> corner;
  for (const Ranged &operand : operands)
    corner.push_back(b.scalars.getNumberAttr(
        operand.value.getType(), b.random.oneOf({operand.lo, operand.hi})));
  // Folders may change the op in place.
  OwningOpRef<Operation *> copy = op->clone();
  SmallVector<OpFoldResult> results;
  (void)copy->fold(corner, results);
  auto number = results.empty() ? IntegerAttr()
                                : dyn_cast_if_present<IntegerAttr>(
                                      dyn_cast<Attribute>(results.back()));
  return number ? number.getValue().getSExtValue() : b.scalars.pickNumber();
}

/// One op on operands whose ranges lie below zero, across it, or at the end of
/// their type, and tests of its result near its extremes.
static void emitRangeArithmetic(ProgramBuilder &b) {
  unsigned width = b.random.oneOf({8, 8, 16, 32, 64, 64, 64});
  Type type = width == 64 && b.percent(70) ? Type(b.getIndexType())
                                           : b.getIntegerType(width);
  auto pickStart = [&]() -> int64_t {
    int64_t least = llvm::minIntN(std::min(width, 32U));
    return b.percent(85) ? b.random.between(-9, 6)
                         : b.random.oneOf({least, least + 1, -least - 6});
  };
  auto [arithName, indexName] = b.random.pick(ArrayRef(integerOps));
  SmallVector<Ranged> operands = {makeRanged(b, type, pickStart())};
  Value result;
  if (b.percent(12)) {
    Type other = b.getIntegerType(width == 8 ? 32 : b.random.oneOf({1, 8}));
    result = b.scalars.convert(operands[0].value, other);
  } else {
    int64_t start = pickStart();
    if (arithName.starts_with("sh"))
      start = b.random.between(0, 2);
    else if (isDivision(arithName))
      start = b.percent(55) ? b.random.between(1, 4) : b.random.between(-9, -6);
    operands.push_back(makeRanged(b, type, start));
    std::string name = type.isIndex() && b.percent(35)
                           ? ("index." + indexName).str()
                           : ("arith." + arithName).str();
    result = b.create(b.getLoc(), b.getStringAttr(name),
                      {operands[0].value, operands[1].value}, type)
                 ->getResult(0);
  }
  do {
    uint64_t end = foldAtCorner(b, result.getDefiningOp(), operands);
    Value limit =
        b.scalars.constant(result.getType(), end + b.random.between(-1, 1));
    arith::CmpIOp::create(b, arith::CmpIPredicate(b.random.below(10)), result,
                          limit);
  } while (b.percent(55));
}

/// Tests a value with a small range against a number at an end of that range.
static void emitRangeTest(ProgramBuilder &b) {
  if (b.scope.getEnclosingOps().empty() && b.percent(70)) {
    bool isAffine = b.percent(25);
    b.loops.buildNest(isAffine ? LoopKind::Affine : LoopKind::Scf,
                      b.loops.makeSpans(1, isAffine), [&](ValueRange) {
                        do
                          b.percent(50) ? emitRangeTest(b)
                                        : emitRangeArithmetic(b);
                        while (b.percent(40));
                      });
    return;
  }
  Value value = b.indices.materialize(
      b.indices.makeExpr(b.random.below(3), /*affine=*/false));
  if (b.percent(30))
    value =
        b.scalars.convert(value, b.getIntegerType(b.random.oneOf({8, 32, 64})));
  Interval range = b.ranges.of(value);
  if (b.percent(35))
    value = emitIntegerOp(b, value);
  if (b.ranges.of(value).isKnown())
    range = b.ranges.of(value);
  int64_t end = range.isKnown() ? b.random.oneOf({range.lo, range.hi}) +
                                      b.random.between(-1, 1)
                                : b.scalars.pickNumber();
  if (end > 0 && b.percent(30))
    b.scalars.binary(
        b.random.oneOf({"remsi", "remui", "divsi", "minsi", "maxui"}), value,
        b.scalars.constant(value.getType(), end));
  else
    arith::CmpIOp::create(b, arith::CmpIPredicate(b.random.below(10)), value,
                          b.scalars.constant(value.getType(), end));
}

void loopfuzz::addArithStatements(Fuzzer &fuzzer) {
  fuzzer.addBasicStatement({emitArithmetic, 3});
  fuzzer.construct(Feature::Arithmetic)
      .richInFolders()
      .add(emitArithmetic, 10)
      .add(emitRangeArithmetic, 2);
  fuzzer.construct(Feature::RangeTests)
      .add(emitRangeTest, 12)
      .add(emitRangeArithmetic, 12);
}
