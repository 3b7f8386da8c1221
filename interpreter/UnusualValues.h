// The numbers on which arithmetic goes wrong, though small whole ones pass.

#ifndef LOOPFUZZ_INTERPRETER_UNUSUALVALUES_H
#define LOOPFUZZ_INTERPRETER_UNUSUALVALUES_H

#include "interpreter/Values.h"

namespace loopfuzz::interpreter {

/// Small numbers, and those at the edges of this type and of narrower ones:
/// for floats also halves, both zeros, the infinities and NaN.
SmallVector<Val, 24> getSpecialValues(ScalarType type);

/// A number that fills the type's bits: any integer, or a fraction of moderate
/// size. Unlike special values, many of these can be summed or divided by.
Val getWideValue(ScalarType type, uint64_t randomBits);

/// The value of the type that is `distance` values away from `value`.
Val getNeighbour(ScalarType type, Val value, int distance);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_UNUSUALVALUES_H
