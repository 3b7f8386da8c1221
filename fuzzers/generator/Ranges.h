// What the generator knows about a value, worked out from the IR alone: so it
// can add code to a user's program as well as to its own.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_RANGES_H
#define LOOPFUZZ_FUZZERS_GENERATOR_RANGES_H

#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/AffineMap.h"
#include "mlir/IR/Value.h"

namespace loopfuzz {

/// Includes both ends. An end at the limit is not known.
struct Interval {
  static constexpr int64_t limit = 1 << 20;
  int64_t lo = -limit;
  int64_t hi = limit;

  bool isKnown() const { return lo > -limit && hi < limit; }
  bool isWithin(Interval other) const {
    return lo >= other.lo && hi <= other.hi;
  }
  int64_t getCount() const { return hi - lo + 1; }
};

/// The interpreter searches for arguments on which a program is defined. A
/// program may count on these, since that search soon meets them.
constexpr Interval indexArgumentRange = {0, 5};
constexpr Interval dynamicExtentRange = {4, 6};

class Ranges {
public:
  Interval of(mlir::Value value);
  Interval of(mlir::AffineExpr expr, mlir::ValueRange dims,
              mlir::ValueRange symbols);
  /// The size of one dimension of a ranked memref.
  Interval extentOf(mlir::Value memref, unsigned dim);
  /// For a value whose range only its maker knows.
  void assume(mlir::Value value, Interval range) { known[value] = range; }

private:
  Interval ofArgument(mlir::BlockArgument argument);
  Interval ofResult(mlir::OpResult result);
  Interval ofExtreme(mlir::AffineMap map, mlir::ValueRange operands,
                     bool isMin);

  llvm::DenseMap<mlir::Value, Interval> known;
};

/// The induction variables of a loop, or the ids of a launch.
mlir::SmallVector<mlir::Value> getInductionVars(mlir::Operation *op);

/// The memref that `memref` is a view of or starts out as, or else itself.
mlir::Value getRoot(mlir::Value memref);

/// Whether both are views of one allocation, argument or global.
bool shareRoot(mlir::Value first, mlir::Value second);

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_RANGES_H
