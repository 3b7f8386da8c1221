// Float arithmetic that a pass may reorder or approximate. Each result carries
// a bound on its error, so that two runs can be compared within those bounds.

#include "interpreter/Scalars.h"

#include <cmath>

using namespace mlir;
using arith::FastMathFlags;

namespace loopfuzz::interpreter {

/// Whether the value is so small and round that sums of its like are exact in
/// any order.
static bool isTame(double value, ScalarType type) {
  bool isWide = type.width > 16;
  double units = isWide ? value * 16 : value;
  return units == std::trunc(units) &&
         std::fabs(units) <= std::ldexp(1.0, type.precision - (isWide ? 6 : 4));
}

/// Whether the product of two such values neither overflows nor underflows.
static bool isModerate(double value, ScalarType type) {
  // An error has to fit in a `float`, whatever the type.
  int limit = std::min(1 << (type.width - type.precision - 2), 48) - 1;
  return value == 0 ||
         (std::isfinite(value) && std::abs(std::ilogb(value)) <= limit);
}

/// Whether the op jumps somewhere between the extremes of its operands.
static bool mayJump(const ScalarOp &op, const Val *x) {
  auto getError = [](Val value) {
    return value.error == eitherSign ? 0.0 : value.error;
  };
  switch (op.shape) {
  case FloatShape::Quotient:
    return x[1].error > 0 && std::fabs(x[1].real) <= x[1].error;
  case FloatShape::Remainder:
    return x[0].error > 0 || x[1].error > 0;
  case FloatShape::Erratic:
    return getError(x[0]) + getError(x[op.numOperands - 1]) > 0;
  case FloatShape::Predicate:
    return getError(x[0]) + getError(x[1]) > 0 &&
           std::fabs(x[0].real - x[1].real) <= getError(x[0]) + getError(x[1]);
  default:
    return false;
  }
}

/// How far the errors of the operands can move the result; infinite if there
/// is no bound. Where an op does not jump, its extremes are at theirs.
static double propagateErrors(Machine &m, const ScalarOp &op, const Val *x,
                              Val result) {
  if (mayJump(op, x))
    return INFINITY;
  unsigned inexact = 0;
  for (unsigned i = 0; i < op.numOperands; ++i)
    inexact |= unsigned(x[i].error > 0) << i;
  double error = result.error;
  for (unsigned corner = 0; inexact && corner <= inexact; ++corner) {
    Val moved[3];
    for (unsigned i = 0; i < op.numOperands; ++i) {
      double sign = corner >> i & 1 ? 1 : -1;
      moved[i] =
          makeReal(x[i].error == 0            ? x[i].real
                   : x[i].error == eitherSign ? sign * 0.0
                                              : x[i].real + sign * x[i].error);
    }
    Val other = op.kernel(m, op, moved);
    if (other.state != result.state ||
        (!op.out.isFloat() && other.integer != result.integer))
      return INFINITY;
    if (other.integer == result.integer ||
        (std::isnan(other.real) && std::isnan(result.real)))
      continue;
    double distance = std::fabs(other.real - result.real);
    error = std::isnan(distance)
                ? INFINITY
                : std::max({error, distance, double(eitherSign)});
  }
  return error;
}

/// What rounding may add, in whichever order the op's neighbours are computed.
static double getRoundingError(const ScalarOp &op, const Val *x, Val result) {
  constexpr int spareBits = 3;
  double magnitude = std::fabs(result.real);
  for (unsigned i = 0; op.shape == FloatShape::Sum && i < op.numOperands; ++i)
    magnitude = std::max(magnitude, std::fabs(x[i].real));
  return std::ldexp(magnitude, spareBits - op.out.precision);
}

/// How far another way to compute an inexact function may be off: half the
/// type's bits, of the result or else of 1. An identity such as that for `sinh`
/// loses all the relative precision near zero.
static double getApproximationError(const ScalarOp &op, Val result) {
  return std::ldexp(std::max(1.0, std::fabs(result.real)),
                    -op.out.precision / 2);
}

Val applyLoosely(Machine &m, const ScalarOp &op, const Val *operands) {
  auto has = [&](FastMathFlags any) {
    return bitEnumContainsAny(op.fastMath, any);
  };
  bool ignoresSigns = has(FastMathFlags::nsz), isOutput = m.settings.isOutput;
  bool isReordered =
      op.reassociates || has(FastMathFlags::reassoc | FastMathFlags::contract |
                             FastMathFlags::afn | FastMathFlags::arcp);
  m.hasLooseFloats |= isReordered || ignoresSigns;

  Val x[3];
  std::copy_n(operands, op.numOperands, x);
  Val result = op.kernel(m, op, x);
  bool isExact = true, isInRange = true, isForbidden = false;
  auto inspect = [&](Val value, ScalarType type) {
    isForbidden |= (has(FastMathFlags::nnan) && std::isnan(value.real)) ||
                   (has(FastMathFlags::ninf) && std::isinf(value.real));
    isExact &= value.error <= eitherSign && isTame(value.real, type);
    isInRange &= isModerate(value.real, type);
  };
  for (int i = 0; i < op.numOperands - op.endsWithInteger; ++i) {
    inspect(x[i], op.in);
    if (ignoresSigns && x[i].real == 0)
      x[i].error = std::max(x[i].error, eitherSign);
  }
  bool startsInRange = isInRange;
  bool givesFloat = op.out.isFloat() && result.isDefined();
  if (givesFloat)
    inspect(result, op.out);
  if (isForbidden)
    return makeUndefined(State::Poison);

  double error = propagateErrors(m, op, x, result);
  if (givesFloat) {
    // A reciprocal or an approximation is inexact even on round numbers.
    isExact &= !isReordered || (op.shape != FloatShape::Quotient &&
                                op.shape != FloatShape::Approximable);
    bool rounds =
        isReordered || m.settings.boundsRounding || error > eitherSign;
    if (rounds && !isExact && std::isfinite(result.real))
      error += getRoundingError(op, x, result);
    if (op.isInexact && (isReordered || m.settings.boundsInexactCalls) &&
        std::isfinite(result.real))
      error += getApproximationError(op, result);
    if (result.real == 0 && (ignoresSigns || (isReordered && !isOutput)))
      error = std::max<double>(error, eitherSign);
    if (!isInRange && isReordered && !isOutput)
      error = INFINITY;
    m.breakRule(Rule::FloatRange, isOutput && startsInRange && !isInRange);
  }

  // An output has to be right for each result that it may give, so for this
  // one.
  if (!std::isfinite(float(error))) {
    m.breakRule(Rule::FloatRange, isOutput);
    return isOutput ? Val{{result.integer}, result.state}
                    : makeUndefined(std::max(result.state, State::Unspecified));
  }
  bool isOnlyTheSign = error == eitherSign && result.real == 0;
  result.error =
      error == 0 || isOnlyTheSign
          ? error
          : std::max(float(error), std::numeric_limits<float>::min());
  return result;
}

} // namespace loopfuzz::interpreter
