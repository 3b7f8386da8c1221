// The ranges of counted loops, sequential or parallel.

#ifndef LOOPFUZZ_HARNESS_INTERPRETER_LOOPS_H
#define LOOPFUZZ_HARNESS_INTERPRETER_LOOPS_H

#include "harness/interpreter/Decoder.h"

namespace loopfuzz::interpreter {

/// One dimension of a loop.
struct Range {
  Slot lower, upper, step;
  ScalarType type = {64, 0};
  bool isUnsigned = false;

  /// Emits the code that takes the largest lower and the least upper bound.
  static Range get(Decoder &d, Map lowerBounds, Map upperBounds, int64_t step);

  /// The trip count, which saturates. Zero, if it has stopped the run.
  int64_t count(Machine &m) const;
  /// The iterations from `start` to the upper bound, or to an overflow.
  int64_t countFrom(Machine &m, int64_t start) const;
};

/// Decodes a loop whose iterations may run in any order. It has no results.
void decodeAsParallel(Decoder &d, mlir::Operation *loop, Range range);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_HARNESS_INTERPRETER_LOOPS_H
