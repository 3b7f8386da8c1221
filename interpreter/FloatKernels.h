// The float kernels that several dialects share. A double is wide enough that
// rounding its exact-as-possible result again gives what the narrower types'
// own arithmetic would.

#ifndef LOOPFUZZ_INTERPRETER_FLOATKERNELS_H
#define LOOPFUZZ_INTERPRETER_FLOATKERNELS_H

#include "interpreter/Scalars.h"

#include <cmath>

namespace loopfuzz::interpreter {

template <double (*Apply)(double)>
Val unary(Machine &, const ScalarOp &op, const Val *x) {
  return makeReal(op.out.round(Apply(x[0].real)));
}

inline Val fusedMultiplyAdd(Machine &, const ScalarOp &op, const Val *x) {
  llvm::APFloat result = op.out.toFloat(x[0].real);
  result.fusedMultiplyAdd(op.out.toFloat(x[1].real), op.out.toFloat(x[2].real),
                          llvm::APFloat::rmNearestTiesToEven);
  return makeReal(result.convertToDouble());
}

template <bool WantsLarger, bool PrefersNumbers>
Val pickFloat(Machine &, const ScalarOp &, const Val *x) {
  double a = x[0].real, b = x[1].real;
  if (std::isnan(a) || std::isnan(b))
    return x[std::isnan(a) == PrefersNumbers];
  if (a == b && std::signbit(a) != std::signbit(b))
    return {{.real = WantsLarger ? 0.0 : -0.0},
            State::Defined,
            PrefersNumbers ? eitherSign : 0};
  return x[(a < b) == WantsLarger];
}

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_FLOATKERNELS_H
