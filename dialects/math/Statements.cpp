#include "dialects/math/Parts.h"

#include "fuzzers/generator/Statements.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace loopfuzz;

/// Mostly a constant, which the op's folder then has to work with.
static Value pickOperand(ProgramBuilder &b, Type type) {
  if (b.percent(45))
    return b.scalars.pick(type);
  if (!isa<FloatType>(type) || b.percent(50))
    return b.scalars.constant(type, b.scalars.pickNumber());
  return arith::ConstantOp::create(
      b, b.getFloatAttr(type, b.random.oneOf({-0.0, 0.5, -0.5, 0.125, 2.5, -1.5,
                                              1e4, HUGE_VAL, std::nan("")})));
}

static Type pickFloatType(ProgramBuilder &b) {
  return b.random.oneOf(
      {b.getF16Type(), b.getF32Type(), b.getF32Type(), b.getF64Type()});
}

static void emitFunction(ProgramBuilder &b) {
  struct Family {
    StringRef names;
    unsigned numOperands;
    bool takesFloats, givesFlag = false;
  };
  static constexpr Family functions[] = {
      {"absf ceil floor round roundeven trunc sqrt", 1, true},
      {"exp exp2 expm1 log log10 log1p log2 cbrt rsqrt erf erfc", 1, true},
      {"sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh", 1, true},
      {"atan2 copysign powf", 2, true},
      {"clampf fma", 3, true},
      {"isfinite isinf isnan isnormal", 1, true, /*givesFlag=*/true},
      {"absi ctlz ctpop cttz", 1, false},
      {"ipowi", 2, false}};
  Family family = b.random.pick(functions);
  Type type = family.takesFloats
                  ? pickFloatType(b)
                  : b.getIntegerType(b.random.oneOf({1, 8, 32, 64}));
  Values operands;
  while (operands.size() < family.numOperands)
    operands.push_back(pickOperand(b, type));
  StringRef name =
      b.random.pick(llvm::to_vector(llvm::split(family.names, ' ')));
  b.create(b.getLoc(), b.getStringAttr("math." + name), operands,
           family.givesFlag ? b.getI1Type() : type);
}

static void emitIntegerPower(ProgramBuilder &b) {
  Value base = pickOperand(b, pickFloatType(b));
  math::FPowIOp::create(b, base, pickOperand(b, b.getI32Type()));
}

static arith::FastMathFlags pickFlags(ProgramBuilder &b) {
  using Flags = arith::FastMathFlags;
  return b.random.oneOf({Flags::none, Flags::contract, Flags::contract,
                         Flags::contract, Flags::fast});
}

/// A product and a sum, which may be one fused op if their flags allow it.
static void emitMultiplyAdd(ProgramBuilder &b) {
  Type type = pickFloatType(b);
  Value first = b.scalars.pick(type), second = pickOperand(b, type);
  Value product = arith::MulFOp::create(b, first, second, pickFlags(b));
  Value addend = b.percent(15) ? product : b.scalars.pick(type);
  if (b.percent(50))
    std::swap(product, addend);
  arith::AddFOp::create(b, product, addend, pickFlags(b));
}

/// A sine and a cosine, mostly of one angle.
static void emitSineAndCosine(ProgramBuilder &b) {
  Value angle = b.scalars.pick(pickFloatType(b));
  if (b.percent(10)) {
    math::SincosOp::create(b, angle);
    return;
  }
  arith::FastMathFlags flags =
      b.percent(80) ? arith::FastMathFlags::none : pickFlags(b);
  for (unsigned isSine : b.random.order(2)) {
    Value operand = b.percent(90) ? angle : b.scalars.pick(angle.getType());
    isSine ? (void)math::SinOp::create(b, operand, flags)
           : (void)math::CosOp::create(b, operand, flags);
    if (auto staysInBlock = b.scope.keepBlockWhole(); b.percent(20))
      emitStatement(b);
  }
}

void loopfuzz::addMathStatements(Fuzzer &fuzzer) {
  fuzzer.construct(mathFunctions).add(emitFunction, 8).add(emitIntegerPower, 1);
  fuzzer.construct(multiplyAdds).add(emitMultiplyAdd, 4);
  fuzzer.construct(sinesAndCosines).add(emitSineAndCosine, 4);
}
