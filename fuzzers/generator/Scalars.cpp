// Scalar values, and the data flow that makes a result depend on the work done.

#include "fuzzers/generator/ProgramBuilder.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace loopfuzz;
using Reduction = arith::AtomicRMWKind;

static bool isComputed(Value value) {
  return isScalar(value.getType()) && !value.getDefiningOp<arith::ConstantOp>();
}

Type ProgramBuilder::pickElementType() {
  if (!sometimes(Feature::MixedTypes, 35))
    return elementType;
  if (sometimes(Feature::IndexElements, 40))
    return getIndexType();
  if (sometimes(Feature::Floats, 50))
    return random.oneOf({getF16Type(), getF32Type(), getF64Type()});
  return getIntegerType(random.oneOf({1, 8, 16, 32, 32, 64, 64}));
}

TypedAttr ProgramBuilder::getNumberAttr(Type type, int64_t value) {
  if (isa<FloatType>(type))
    return getFloatAttr(type, static_cast<double>(value));
  return getIntegerAttr(
      type, APInt(64, value).sextOrTrunc(
                type.isIndex() ? 64 : type.getIntOrFloatBitWidth()));
}

Value ProgramBuilder::constant(Type type, int64_t value) {
  if (mustLead() && !type.isIndex())
    if (Value argument = addArgument(type))
      return argument;
  TypedAttr attribute = getNumberAttr(type, value);
  Values same = findValues([&](Value other) {
    auto op = other.getDefiningOp<arith::ConstantOp>();
    return op && op.getValue() == attribute;
  });
  if (!same.empty())
    return same.front();
  InsertionGuard guard(*this);
  if (!has(Feature::LeadingLoop) && percent(90))
    setInsertionPointToStart(&getFunction()->getRegion(0).front());
  return arith::ConstantOp::create(*this, attribute);
}

int64_t ProgramBuilder::pickNumber() {
  if (sometimes(Feature::HugeConstants, 35)) {
    uint64_t power = uint64_t(1)
                     << random.oneOf({7, 8, 15, 31, 32, 32, 62, 63});
    return static_cast<int64_t>((percent(25) ? -power : power) +
                                random.between(-1, 3));
  }
  int64_t value = random.oneOf({0, 1, 1, 2, 2, 3, 3, 4, 5, 7, 8});
  return percent(has(Feature::Negatives) ? 40 : 8) ? -value : value;
}

int64_t ProgramBuilder::pickCase() {
  if (!percent(12))
    return pickNumber();
  return (int64_t(1) << random.oneOf({8, 16, 32, 32, 32})) +
         random.between(0, 3);
}

Value ProgramBuilder::convert(Value value, Type type) {
  Type from = value.getType();
  if (from == type)
    return value;
  auto cast = [&](StringRef name) {
    return create(getLoc(), getStringAttr(name), value, type)->getResult(0);
  };
  if (isa<FloatType>(from)) {
    if (isa<FloatType>(type))
      return cast(type.getIntOrFloatBitWidth() > from.getIntOrFloatBitWidth()
                      ? "arith.extf"
                      : "arith.truncf");
    // Unlike a conversion to an integer, a comparison never gives poison.
    return convert(arith::CmpFOp::create(*this, arith::CmpFPredicate::OLT,
                                         value, constant(from, 2)),
                   type);
  }
  if (isa<FloatType>(type))
    return from.isIndex() ? convert(convert(value, getI32Type()), type)
                          : cast("arith.sitofp");
  if (from.isIndex() || type.isIndex())
    return cast("arith.index_cast");
  if (from.getIntOrFloatBitWidth() > type.getIntOrFloatBitWidth())
    return cast("arith.trunci");
  return cast(from.isInteger(1) || percent(20) ? "arith.extui" : "arith.extsi");
}

Value ProgramBuilder::scalar(Type type) {
  Value same = pickValue([&](Value value) {
    return value.getType() == type && isComputed(value);
  });
  if (same && percent(75))
    return same;
  if (Value other = pickValue(isComputed); other && percent(45) && !mustLead())
    return convert(other, type);
  if (!same && !type.isIndex() && percent(40))
    if (Value argument = addArgument(type))
      return argument;
  return constant(type, pickNumber());
}

Value ProgramBuilder::binary(StringRef name, Value lhs, Value rhs) {
  return create(getLoc(), getStringAttr("arith." + name), {lhs, rhs},
                lhs.getType())
      ->getResult(0);
}

Value ProgramBuilder::combine(Value first, Value second) {
  Type type = first.getType();
  second = convert(second, type);
  bool isFloat = isa<FloatType>(type);
  if (first == second || percent(15))
    first = binary(isFloat ? "mulf" : "muli", first, constant(type, 3));
  if (percent(50))
    std::swap(first, second);
  return binary(
      isFloat ? random.oneOf({"addf", "addf", "subf", "subf", "mulf"})
              : random.oneOf({"addi", "addi", "subi", "subi", "xori", "muli"}),
      first, second);
}

Value ProgramBuilder::compute(Type type) {
  auto operand = [&]() -> Value {
    Value unused = pickValue(
        [](Value value) { return value.use_empty() && isComputed(value); });
    if (unused && percent(isa<OpResult>(unused) ? 80 : 15))
      return convert(unused, type);
    if (percent(65))
      if (Access source = pickAccess(/*forWriting=*/false))
        return convert(load(source), type);
    return scalar(type);
  };
  Value value = operand();
  return remainingOps > 0 && percent(40) ? combine(value, operand()) : value;
}

Value ProgramBuilder::condition() {
  Type flag = getI1Type();
  if (percent(has(Feature::DeadCode) ? 25 : 6))
    return constant(flag, random.between(0, 1));
  if (Value old = pickValue([&](Value v) { return v.getType() == flag; });
      old && percent(30))
    return percent(60) ? old : binary("xori", old, constant(flag, 1));
  if (percent(15))
    if (Value argument = addArgument(flag))
      return argument;
  auto predicate = arith::CmpIPredicate(random.below(10));
  if (hidesAffine || percent(55)) {
    AffineExpr lhs = makeExpr(random.below(2), hidesAffine);
    Interval range = rangeOf(lhs);
    Value rhs = range.isKnown() && percent(70)
                    ? index(random.between(range.lo, range.hi + 1))
                    : materialize(pickTerm(hidesAffine));
    Value test = arith::CmpIOp::create(*this, predicate, materialize(lhs), rhs);
    return percent(15) ? binary(percent(70) ? "andi" : "ori", test, condition())
                       : test;
  }
  Value lhs = compute(elementType), rhs = scalar(elementType);
  if (isa<FloatType>(elementType))
    return arith::CmpFOp::create(*this, arith::CmpFPredicate(random.below(16)),
                                 lhs, rhs);
  return arith::CmpIOp::create(*this, predicate, lhs, rhs);
}

Reduction ProgramBuilder::pickReduction(Type type) {
  if (isa<FloatType>(type))
    return random.oneOf({Reduction::addf, Reduction::addf, Reduction::mulf,
                         Reduction::maximumf, Reduction::minimumf,
                         Reduction::maxnumf, Reduction::minnumf});
  return random.oneOf({Reduction::addi, Reduction::addi, Reduction::addi,
                       Reduction::muli, Reduction::andi, Reduction::ori,
                       Reduction::xori, Reduction::maxs, Reduction::mins,
                       Reduction::maxu, Reduction::minu});
}

Value ProgramBuilder::reduce(Reduction kind, Value lhs, Value rhs) {
  std::string name = arith::stringifyAtomicRMWKind(kind).str();
  if (name.back() == 's' || name.back() == 'u')
    name += 'i';
  Value result = binary(name, lhs, rhs);
  if (isa<FloatType>(lhs.getType()) && percent(50))
    result.getDefiningOp()->setAttr(
        "fastmath", arith::FastMathFlagsAttr::get(
                        getContext(), arith::FastMathFlags::reassoc));
  return result;
}

Value ProgramBuilder::orPoison(Value value) {
  if (mustLead() || !sometimes(Feature::Poison, 20))
    return value;
  return ub::PoisonOp::create(*this, value.getType());
}

Values ProgramBuilder::pickCarried(unsigned most) {
  Values values;
  if (!sometimes(Feature::CarriedValues, 65))
    return values;
  do {
    if (Value buffer = percent(8) ? pickBuffer(/*forWriting=*/true) : Value();
        buffer && !isInParallel() &&
        cast<MemRefType>(buffer.getType()).hasStaticShape())
      values.push_back(buffer);
    else if (!values.empty() && percent(25))
      values.push_back(values.back());
    else
      values.push_back(
          orPoison(scalar(percent(25) ? getIndexType() : pickElementType())));
  } while (values.size() < most && percent(45));
  return values;
}

Values ProgramBuilder::advance(ValueRange previous) {
  Values next;
  for (Value value : previous) {
    Type type = value.getType();
    Value sibling = random.pick(previous);
    Values indices = getLoopIndices();
    if (!isScalar(type)) {
      Value other = pickValue([&](Value buffer) {
        return buffer.getType() == type && isUsableBuffer(buffer, true) &&
               cast<MemRefType>(type).hasStaticShape() &&
               !getRoot(buffer).getDefiningOp();
      });
      next.push_back(other && percent(50) ? other : value);
    } else if (percent(18) && sibling.getType() == type) {
      next.push_back(sibling);
    } else if (type.isIndex() && !indices.empty() && percent(35)) {
      next.push_back(convert(indices.back(), type));
    } else if (!next.empty() && next.back().getType() == type && percent(15)) {
      next.push_back(next.back());
    } else if (percent(15)) {
      next.push_back(scalar(type));
    } else {
      next.push_back(combine(value, compute(type)));
    }
  }
  return next;
}

void ProgramBuilder::observeUnused() {
  Values unused;
  for (Operation &op :
       llvm::make_range(getBlock()->begin(), getInsertionPoint()))
    for (Value result : op.getResults())
      // What an atomic op read depends on the order of parallel iterations.
      if (result.use_empty() && isComputed(result) && newOps.contains(&op) &&
          !llvm::is_contained(hidden, result) &&
          !(isa<memref::AtomicRMWOp>(op) && isInParallel()) &&

          !sometimes(Feature::DeadCode, 35))
        unused.push_back(result);
  llvm::erase_if(unused, [&](Value value) { return addResult(value); });
  if (unused.empty())
    return;
  Access target = pickAccess(/*forWriting=*/true);
  if (!target)
    return;
  // Adding to what is there shows each iteration's value, not just the last.
  Value sum = percent(35) ? load(target)
                          : convert(unused.pop_back_val(), target.getType());
  for (Value value : unused)
    sum = combine(sum, value);
  // Storing an element back unchanged would show nothing.
  if (Operation *source = sum.getDefiningOp();
      source && llvm::is_contained(source->getOperands(), target.buffer))
    sum = combine(sum, scalar(sum.getType()));
  store(sum, target);
}
