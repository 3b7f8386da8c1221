// Counted loops, sequential or parallel. Parallel iterations run one after
// another, in the order that the run's settings pick, while the machine looks
// for races between them.

#ifndef LOOPFUZZ_INTERPRETER_LOOPS_H
#define LOOPFUZZ_INTERPRETER_LOOPS_H

#include "interpreter/Scalars.h"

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

/// The body's arguments are the induction variable and the carried values.
void decodeCountedLoop(Decoder &d, mlir::Operation *op, Range range,
                       mlir::ValueRange inits);

/// The op's results must hold the initial values of its reductions.
void emitParallel(Decoder &d, mlir::Operation *op, ArrayRef<Range> rangeList,
                  ArrayRef<Combiner> combinerList);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_LOOPS_H
