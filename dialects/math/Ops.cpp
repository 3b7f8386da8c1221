// The C library gives each inexact function its value, in double precision.
// Both sides of a comparison get that same value.

#include "dialects/math/Parts.h"

#include "interpreter/FloatKernels.h"
#include "versions/Api.h"
#include <cmath>

using namespace mlir;

namespace loopfuzz::interpreter {

static Val absolute(Machine &, const ScalarOp &op, const Val *x) {
  uint64_t bits = x[0].integer;
  return makeInt(op.out.wrap(x[0].integer < 0 ? -bits : bits));
}

template <unsigned (APInt::*Count)() const>
static Val countBits(Machine &, const ScalarOp &op, const Val *x) {
  return op.out.fromInt(
      (APInt(op.in.width, op.in.toUnsigned(x[0].integer)).*Count)());
}

/// With a negative power it is the quotient, rounded towards zero.
static Val raiseInteger(Machine &m, const ScalarOp &op, const Val *x) {
  int64_t base = x[0].integer, power = x[1].integer;
  if (power < 0 && base == 0)
    m.ruleOut(Rule::NoStatedMeaning, "raises zero to a negative power");
  if (power < 0 && base != 1 && base != -1)
    return makeInt(0);
  uint64_t result = 1, factor = base;
  for (uint64_t bits = power; bits; bits >>= 1, factor *= factor)
    if (bits & 1)
      result *= factor;
  return makeInt(op.out.wrap(result));
}

static Val copySign(Machine &m, const ScalarOp &, const Val *x) {
  // As in `ScalarType::toBits`.
  if (std::isnan(x[1].real) && !m.settings.isOutput)
    return makeUndefined(State::Unspecified);
  return makeReal(std::copysign(x[0].real, x[1].real));
}

static Val clamp(Machine &m, const ScalarOp &op, const Val *x) {
  Val ceiling = x[swapsClampBounds ? 1 : 2],
      floor = x[swapsClampBounds ? 2 : 1];
  Val pair[] = {x[0], ceiling};
  pair[0] = pickFloat<false, false>(m, op, pair);
  pair[1] = floor;
  return pickFloat<true, false>(m, op, pair);
}

template <bool (APFloat::*Test)() const>
static Val classify(Machine &, const ScalarOp &op, const Val *x) {
  return makeBool((op.in.toFloat(x[0].real).*Test)());
}

template <double (*Apply)(double, double)>
static Val binary(Machine &, const ScalarOp &op, const Val *x) {
  return makeReal(op.out.round(Apply(x[0].real, x[1].real)));
}

static double invertRoot(double value) { return 1 / std::sqrt(value); }

static Val takeSineAndCosine(Machine &m, const ScalarOp &op, const Val *x) {
  return op.variant == 0 ? unary<std::sin>(m, op, x)
                         : unary<std::cos>(m, op, x);
}

static Val raiseFloat(Machine &, const ScalarOp &op, const Val *x) {
  // A large odd power is even as a double.
  double magnitude = std::pow(std::fabs(x[0].real), double(x[1].integer));
  return makeReal(op.out.round(
      x[1].integer % 2 ? std::copysign(magnitude, x[0].real) : magnitude));
}

void addMathOps(OpTable &ops) {
  ops.addKernel("math.absi", {absolute});
  ops.addKernel("math.ctpop", {countBits<&APInt::popcount>});
  ops.addKernel("math.ctlz", {countBits<&APInt::countl_zero>});
  ops.addKernel("math.cttz", {countBits<&APInt::countr_zero>});
  ops.addKernel("math.ipowi", {raiseInteger});

  struct Row {
    const char *name;
    Kernel kernel;
    FloatShape shape = FloatShape::Other;
    bool endsWithInteger = false;
  };
  auto add = [&](bool isInexact, std::initializer_list<Row> rows) {
    for (auto [name, kernel, shape, endsWithInteger] : rows) {
      ops.addKernel(name, {.kernel = kernel,
                           .shape = shape,
                           .isInexact = isInexact,
                           .endsWithInteger = endsWithInteger});
      ops.acceptAttributes(name, "fastmath");
    }
  };
  constexpr FloatShape erratic = FloatShape::Erratic;
  add(/*isInexact=*/false,
      {{"math.absf", unary<std::fabs>},
       {"math.ceil", unary<std::ceil>},
       {"math.floor", unary<std::floor>},
       {"math.round", unary<std::round>},
       {"math.roundeven", unary<std::nearbyint>},
       {"math.trunc", unary<std::trunc>},
       {"math.sqrt", unary<std::sqrt>, FloatShape::Approximable},
       {"math.copysign", copySign},
       {"math.clampf", clamp},
       {"math.fma", fusedMultiplyAdd, FloatShape::Sum},
       {"math.isfinite", classify<&APFloat::isFinite>},
       {"math.isinf", classify<&APFloat::isInfinity>},
       {"math.isnan", classify<&APFloat::isNaN>},
       {"math.isnormal", classify<&APFloat::isNormal>, erratic}});
  add(/*isInexact=*/true,
      {{"math.acos", unary<std::acos>},
       {"math.acosh", unary<std::acosh>},
       {"math.asin", unary<std::asin>},
       {"math.asinh", unary<std::asinh>},
       {"math.atan", unary<std::atan>},
       {"math.atanh", unary<std::atanh>},
       {"math.cbrt", unary<std::cbrt>},
       {"math.cos", unary<std::cos>, erratic},
       {"math.cosh", unary<std::cosh>, erratic},
       {"math.erf", unary<std::erf>},
       {"math.erfc", unary<std::erfc>},
       {"math.exp", unary<std::exp>},
       {"math.exp2", unary<std::exp2>},
       {"math.expm1", unary<std::expm1>},
       {"math.log", unary<std::log>},
       {"math.log10", unary<std::log10>},
       {"math.log1p", unary<std::log1p>},
       {"math.log2", unary<std::log2>},
       {"math.sin", unary<std::sin>, erratic},
       {"math.sinh", unary<std::sinh>},
       {"math.tan", unary<std::tan>, erratic},
       {"math.tanh", unary<std::tanh>},
       {"math.rsqrt", unary<invertRoot>},
       {"math.sincos", takeSineAndCosine, erratic},
       {"math.atan2", binary<std::atan2>, erratic},
       {"math.powf", binary<std::pow>, erratic},
       {"math.fpowi", raiseFloat, erratic, /*endsWithInteger=*/true}});
}

} // namespace loopfuzz::interpreter
