// Float arithmetic. A double is wide enough that rounding its exact-as-possible
// result again gives what the narrower types' own arithmetic would.

#include "harness/interpreter/Scalars.h"

#include <cmath>

using namespace mlir;

namespace loopfuzz::interpreter {

static const Val unspecified = makeUndefined(State::Unspecified);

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

static Val divideFloats(Machine &m, const ScalarOp &op, const Val *x) {
  if (bitEnumContainsAny(op.fastMath, arith::FastMathFlags::arcp))
    return unspecified;
  return arithmetic<std::divides<>>(m, op, x);
}

static Val takeRemainder(Machine &, const ScalarOp &, const Val *x) {
  return makeReal(std::fmod(x[0].real, x[1].real));
}

static Val fusedMultiplyAdd(Machine &, const ScalarOp &op, const Val *x) {
  if (op.out.width == 32)
    return makeReal(std::fmaf(x[0].real, x[1].real, x[2].real));
  double result = std::fma(x[0].real, x[1].real, x[2].real);
  return op.out.round(result) == result ? makeReal(result) : unspecified;
}

static Val copySign(Machine &, const ScalarOp &, const Val *x) {
  return std::isnan(x[1].real) ? unspecified
                               : makeReal(std::copysign(x[0].real, x[1].real));
}

template <bool WantsLarger, bool PrefersNumbers>
static Val pickFloat(Machine &, const ScalarOp &, const Val *x) {
  double a = x[0].real, b = x[1].real;
  if (std::isnan(a) || std::isnan(b))
    return x[std::isnan(a) == PrefersNumbers];
  if (a == b && std::signbit(a) != std::signbit(b))
    return PrefersNumbers ? unspecified : makeReal(WantsLarger ? 0.0 : -0.0);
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
  __int128 exact = x[0].integer;
  if (!IsSigned)
    exact = op.in.toUnsigned(x[0].integer);
  if (op.out.width == 32)
    return makeReal(float(exact));
  // A detour through a double would round twice.
  if (op.out.width == 16 && __int128(double(exact)) != exact)
    return unspecified;
  return makeReal(op.out.round(double(exact)));
}

template <bool IsSigned>
static Val convertToInteger(Machine &, const ScalarOp &op, const Val *x) {
  double whole = std::trunc(x[0].real);
  double end = std::ldexp(1.0, op.out.width - IsSigned);
  if (!(whole >= (IsSigned ? -end : 0) && whole < end))
    return unspecified;
  return makeInt(op.out.wrap(IsSigned ? int64_t(whole) : uint64_t(whole)));
}

static Val castBits(Machine &, const ScalarOp &op, const Val *x) {
  Val bits = op.in.toBits(x[0]);
  return bits.isDefined() ? op.out.fromBits(bits.integer) : bits;
}

void addFloatKernels(Kernels &kernels) {
  static const std::pair<const char *, Kernel> rows[] = {
      {"arith.addf", arithmetic<std::plus<>>},
      {"arith.subf", arithmetic<std::minus<>>},
      {"arith.mulf", arithmetic<std::multiplies<>>},
      {"arith.divf", divideFloats},
      {"arith.remf", takeRemainder},
      {"arith.negf", unary<negate>},
      {"arith.maximumf", pickFloat<true, false>},
      {"arith.minimumf", pickFloat<false, false>},
      {"arith.maxnumf", pickFloat<true, true>},
      {"arith.minnumf", pickFloat<false, true>},
      {"arith.cmpf", compareFloats},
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
      {"math.sqrt", unary<std::sqrt>},
      {"math.copysign", copySign},
      {"math.fma", fusedMultiplyAdd},
      {"vector.fma", fusedMultiplyAdd}};
  for (auto [name, kernel] : rows)
    kernels[name] = {kernel};
}

} // namespace loopfuzz::interpreter
