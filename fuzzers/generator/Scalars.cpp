#include "fuzzers/generator/ProgramBuilder.h"

#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace loopfuzz;
using Reduction = arith::AtomicRMWKind;

bool loopfuzz::isComputed(Value value) {
  return isScalar(value.getType()) && !value.getDefiningOp<arith::ConstantOp>();
}

Type Scalars::pickElementType() {
  if (!b.sometimes(Feature::MixedTypes, 35))
    return b.elementType;
  if (b.sometimes(Feature::IndexElements, 40))
    return b.getIndexType();
  if (b.sometimes(Feature::Floats, 50))
    return b.random.oneOf({b.getF16Type(), b.getF32Type(), b.getF64Type()});
  return b.getIntegerType(b.random.oneOf({1, 8, 16, 32, 32, 64, 64}));
}

TypedAttr Scalars::getNumberAttr(Type type, int64_t value) {
  if (isa<FloatType>(type))
    return b.getFloatAttr(type, static_cast<double>(value));
  return b.getIntegerAttr(
      type, APInt(64, value).sextOrTrunc(
                type.isIndex() ? 64 : type.getIntOrFloatBitWidth()));
}

Value Scalars::constant(Type type, int64_t value) {
  if (b.scope.mustLead() && !type.isIndex())
    if (Value argument = b.function.addArgument(type))
      return argument;
  TypedAttr attribute = getNumberAttr(type, value);
  Values same = b.scope.findValues([&](Value other) {
    auto op = other.getDefiningOp<arith::ConstantOp>();
    return op && op.getValue() == attribute;
  });
  if (!same.empty())
    return same.front();
  OpBuilder::InsertionGuard guard(b);
  if (!b.has(Feature::LeadingLoop) && b.percent(90))
    b.setInsertionPointToStart(&b.scope.getFunction()->getRegion(0).front());
  return arith::ConstantOp::create(b, attribute);
}

Value Scalars::index(int64_t value) {
  return constant(b.getIndexType(), value);
}

int64_t Scalars::pickNumber() {
  if (b.sometimes(Feature::HugeConstants, 35)) {
    uint64_t power = uint64_t(1)
                     << b.random.oneOf({7, 8, 15, 31, 32, 32, 62, 63});
    return static_cast<int64_t>((b.percent(25) ? -power : power) +
                                b.random.between(-1, 3));
  }
  int64_t value = b.random.oneOf({0, 1, 1, 2, 2, 3, 3, 4, 5, 7, 8});
  return b.percent(b.has(Feature::Negatives) ? 40 : 8) ? -value : value;
}

int64_t Scalars::pickCase() {
  if (!b.percent(12))
    return pickNumber();
  return (int64_t(1) << b.random.oneOf({8, 16, 32, 32, 32})) +
         b.random.between(0, 3);
}

Value Scalars::convert(Value value, Type type) {
  Type from = value.getType();
  if (from == type)
    return value;
  auto cast = [&](StringRef name) {
    return b.create(b.getLoc(), b.getStringAttr(name), value, type)
        ->getResult(0);
  };
  if (isa<FloatType>(from)) {
    if (isa<FloatType>(type))
      return cast(type.getIntOrFloatBitWidth() > from.getIntOrFloatBitWidth()
                      ? "arith.extf"
                      : "arith.truncf");
    // Unlike a conversion to an integer, a comparison never gives poison.
    return convert(arith::CmpFOp::create(b, arith::CmpFPredicate::OLT, value,
                                         constant(from, 2)),
                   type);
  }
  if (isa<FloatType>(type))
    return from.isIndex() ? convert(convert(value, b.getI32Type()), type)
                          : cast("arith.sitofp");
  if (from.isIndex() || type.isIndex())
    return cast("arith.index_cast");
  if (from.getIntOrFloatBitWidth() > type.getIntOrFloatBitWidth())
    return cast("arith.trunci");
  return cast(from.isInteger(1) || b.percent(20) ? "arith.extui"
                                                 : "arith.extsi");
}

Value Scalars::pick(Type type) {
  Value same = b.scope.pickValue([&](Value value) {
    return value.getType() == type && isComputed(value);
  });
  if (same && b.percent(75))
    return same;
  if (Value other = b.scope.pickValue(isComputed);
      other && b.percent(45) && !b.scope.mustLead())
    return convert(other, type);
  if (!same && !type.isIndex() && b.percent(40))
    if (Value argument = b.function.addArgument(type))
      return argument;
  return constant(type, pickNumber());
}

Value Scalars::binary(StringRef name, Value lhs, Value rhs) {
  return b
      .create(b.getLoc(), b.getStringAttr("arith." + name), {lhs, rhs},
              lhs.getType())
      ->getResult(0);
}

Value Scalars::combine(Value first, Value second) {
  Type type = first.getType();
  second = convert(second, type);
  bool isFloat = isa<FloatType>(type);
  if (first == second || b.percent(15))
    first = binary(isFloat ? "mulf" : "muli", first, constant(type, 3));
  if (b.percent(50))
    std::swap(first, second);
  return binary(
      isFloat
          ? b.random.oneOf({"addf", "addf", "subf", "subf", "mulf"})
          : b.random.oneOf({"addi", "addi", "subi", "subi", "xori", "muli"}),
      first, second);
}

Value Scalars::compute(Type type) {
  auto operand = [&]() -> Value {
    Value unused = b.scope.pickValue(
        [](Value value) { return value.use_empty() && isComputed(value); });
    if (unused && b.percent(isa<OpResult>(unused) ? 80 : 15))
      return convert(unused, type);
    if (b.percent(65))
      if (Access source = b.accesses.pick(/*forWriting=*/false))
        return convert(b.accesses.load(source), type);
    return pick(type);
  };
  Value value = operand();
  return b.remainingOps > 0 && b.percent(40) ? combine(value, operand())
                                             : value;
}

Value Scalars::condition() {
  Type flag = b.getI1Type();
  if (b.percent(b.has(Feature::DeadCode) ? 25 : 6))
    return constant(flag, b.random.between(0, 1));
  if (Value old =
          b.scope.pickValue([&](Value v) { return v.getType() == flag; });
      old && b.percent(30))
    return b.percent(60) ? old : binary("xori", old, constant(flag, 1));
  if (b.percent(15))
    if (Value argument = b.function.addArgument(flag))
      return argument;
  auto predicate = arith::CmpIPredicate(b.random.below(10));
  if (b.indices.isAffineHidden() || b.percent(55)) {
    AffineExpr lhs =
        b.indices.makeExpr(b.random.below(2), b.indices.isAffineHidden());
    Interval range = b.indices.rangeOf(lhs);
    Value rhs = range.isKnown() && b.percent(70)
                    ? index(b.random.between(range.lo, range.hi + 1))
                    : b.indices.materialize(
                          b.indices.pickTerm(b.indices.isAffineHidden()));
    Value test =
        arith::CmpIOp::create(b, predicate, b.indices.materialize(lhs), rhs);
    return b.percent(15)
               ? binary(b.percent(70) ? "andi" : "ori", test, condition())
               : test;
  }
  Value lhs = compute(b.elementType), rhs = pick(b.elementType);
  if (isa<FloatType>(b.elementType))
    return arith::CmpFOp::create(b, arith::CmpFPredicate(b.random.below(16)),
                                 lhs, rhs);
  return arith::CmpIOp::create(b, predicate, lhs, rhs);
}

Reduction Scalars::pickReduction(Type type) {
  if (isa<FloatType>(type))
    return b.random.oneOf({Reduction::addf, Reduction::addf, Reduction::mulf,
                           Reduction::maximumf, Reduction::minimumf,
                           Reduction::maxnumf, Reduction::minnumf});
  return b.random.oneOf({Reduction::addi, Reduction::addi, Reduction::addi,
                         Reduction::muli, Reduction::andi, Reduction::ori,
                         Reduction::xori, Reduction::maxs, Reduction::mins,
                         Reduction::maxu, Reduction::minu});
}

Value Scalars::reduce(Reduction kind, Value lhs, Value rhs) {
  std::string name = arith::stringifyAtomicRMWKind(kind).str();
  if (name.back() == 's' || name.back() == 'u')
    name += 'i';
  Value result = binary(name, lhs, rhs);
  if (isa<FloatType>(lhs.getType()) && b.percent(50))
    result.getDefiningOp()->setAttr(
        "fastmath", arith::FastMathFlagsAttr::get(
                        b.getContext(), arith::FastMathFlags::reassoc));
  return result;
}

Value Scalars::orPoison(Value value) {
  if (b.scope.mustLead() || !b.sometimes(Feature::Poison, 20))
    return value;
  return ub::PoisonOp::create(b, value.getType());
}
