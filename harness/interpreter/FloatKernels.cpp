// Float arithmetic. A double is wide enough that rounding its exact-as-possible
// result again gives what the narrower types' own arithmetic would.

#include "harness/interpreter/Scalars.h"

#include <cmath>

using namespace mlir;

namespace loopfuzz::interpreter {

template <typename Operator>
static Val arithmetic(Machine &, const ScalarOp &op, const Val *x) {
  return makeReal(op.out.round(Operator()(x[0].real, x[1].real)));
}

template <double (*Apply)(double)>
static Val unary(Machine &, const ScalarOp &op, const Val *x) {
  return makeReal(op.out.round(Apply(x[0].real)));
}

static double negate(double value) { return -value; }
static double same(double value) { return value; }

static Val takeRemainder(Machine &, const ScalarOp &, const Val *x) {
  return makeReal(std::fmod(x[0].real, x[1].real));
}

static Val fusedMultiplyAdd(Machine &, const ScalarOp &op, const Val *x) {
  APFloat result = op.out.toFloat(x[0].real);
  result.fusedMultiplyAdd(op.out.toFloat(x[1].real), op.out.toFloat(x[2].real),
                          APFloat::rmNearestTiesToEven);
  return makeReal(result.convertToDouble());
}

static Val copySign(Machine &m, const ScalarOp &, const Val *x) {
  // As in `ScalarType::toBits`.
  if (std::isnan(x[1].real) && !m.settings.isOutput)
    return makeUndefined(State::Unspecified);
  return makeReal(std::copysign(x[0].real, x[1].real));
}

template <bool WantsLarger, bool PrefersNumbers>
static Val pickFloat(Machine &, const ScalarOp &, const Val *x) {
  double a = x[0].real, b = x[1].real;
  if (std::isnan(a) || std::isnan(b))
    return x[std::isnan(a) == PrefersNumbers];
  if (a == b && std::signbit(a) != std::signbit(b))
    return {{.real = WantsLarger ? 0.0 : -0.0},
            State::Defined,
            PrefersNumbers ? eitherSign : 0};
  return x[(a < b) == WantsLarger];
}

static Val compareFloats(Machine &, const ScalarOp &op, const Val *x) {
  double a = x[0].real, b = x[1].real;
  // The predicates are: false, seven ordered, seven unordered, true.
  if (std::isnan(a) || std::isnan(b))
    return makeBool(op.variant >= 8);
  bool eq = a == b, gt = a > b, lt = a < b;
  bool truths[] = {false, eq, gt,  !lt, lt,  !gt, !eq,   true,
                   eq,    gt, !lt, lt,  !gt, !eq, false, true};
  return makeBool(truths[op.variant]);
}

template <bool IsSigned>
static Val convertToFloat(Machine &, const ScalarOp &op, const Val *x) {
  // A detour through a double would round twice.
  APFloat result(op.out.getSemantics());
  result.convertFromAPInt(APInt(op.in.width, op.in.toUnsigned(x[0].integer)),
                          IsSigned, APFloat::rmNearestTiesToEven);
  return makeReal(result.convertToDouble());
}

template <bool IsSigned>
static Val convertToInteger(Machine &, const ScalarOp &op, const Val *x) {
  double whole = std::trunc(x[0].real);
  double end = std::ldexp(1.0, op.out.width - IsSigned);
  if (!(whole >= (IsSigned ? -end : 0) && whole < end))
    return makeUndefined(State::Poison);
  return makeInt(op.out.wrap(IsSigned ? int64_t(whole) : uint64_t(whole)));
}

static Val castBits(Machine &m, const ScalarOp &op, const Val *x) {
  Val bits = op.in.toBits(x[0], m.settings.isOutput);
  return bits.isDefined() ? op.out.fromBits(bits.integer) : bits;
}

void addFloatKernels(Kernels &kernels) {
  struct Row {
    const char *name;
    Kernel kernel;
    FloatShape shape = FloatShape::Other;
  };
  static const Row rows[] = {
      {"arith.addf", arithmetic<std::plus<>>, FloatShape::Sum},
      {"arith.subf", arithmetic<std::minus<>>, FloatShape::Sum},
      {"arith.mulf", arithmetic<std::multiplies<>>},
      {"arith.divf", arithmetic<std::divides<>>, FloatShape::Quotient},
      {"arith.remf", takeRemainder, FloatShape::Remainder},
      {"arith.negf", unary<negate>},
      {"arith.maximumf", pickFloat<true, false>},
      {"arith.minimumf", pickFloat<false, false>},
      {"arith.maxnumf", pickFloat<true, true>},
      {"arith.minnumf", pickFloat<false, true>},
      {"arith.cmpf", compareFloats, FloatShape::Comparison},
      {"arith.extf", unary<same>},
      {"arith.truncf", unary<same>},
      {"arith.sitofp", convertToFloat<true>},
      {"arith.uitofp", convertToFloat<false>},
      {"arith.fptosi", convertToInteger<true>},
      {"arith.fptoui", convertToInteger<false>},
      {"arith.bitcast", castBits},
      {"math.absf", unary<std::fabs>},
      {"math.ceil", unary<std::ceil>},
      {"math.floor", unary<std::floor>},
      {"math.round", unary<std::round>},
      {"math.roundeven", unary<std::nearbyint>},
      {"math.trunc", unary<std::trunc>},
      {"math.sqrt", unary<std::sqrt>, FloatShape::Approximable},
      {"math.copysign", copySign},
      {"math.fma", fusedMultiplyAdd, FloatShape::Sum},
      {"vector.fma", fusedMultiplyAdd, FloatShape::Sum}};
  for (auto [name, kernel, shape] : rows)
    kernels[name] = {.kernel = kernel, .shape = shape};
}

} // namespace loopfuzz::interpreter
