// Affine maps, evaluated without MLIR's simplifier or folder.

#ifndef LOOPFUZZ_INTERPRETER_MAP_H
#define LOOPFUZZ_INTERPRETER_MAP_H

#include "interpreter/Machine.h"
#include "mlir/IR/AffineMap.h"

namespace loopfuzz::interpreter {

using Vals = SmallVector<Val, 8>;

/// Expressions in postfix order, which leave their results on a stack.
struct Map {
  struct Term {
    mlir::AffineExprKind kind;
    /// A constant, or the place of a dimension or symbol among the operands.
    int64_t value;
  };
  ArrayRef<Term> terms;

  /// `operands` gives the slot of each dimension and symbol; without it, their
  /// places are their positions. Fails if an expression is enormous.
  static std::optional<Map> compile(ArrayRef<mlir::AffineExpr> expressions,
                                    unsigned numDims, Slots operands,
                                    Arena &arena);

  /// A negative divisor gives poison. False if it has stopped the run.
  bool apply(Machine &m, Vals &results) const;
  /// For results that must be defined, as `Machine::require` has it.
  bool require(Machine &m, Ints &results, const char *use) const;
  /// For a layout. Fails on overflow, and on a divisor that is not positive.
  std::optional<Ints> evaluate(ArrayRef<int64_t> dims,
                               ArrayRef<int64_t> symbols) const;
};

/// A memref with subscripts.
struct Place {
  Slot memref;
  Map subscripts;

  /// Returns the view, or null once it has stopped the run.
  const View *find(Machine &m, int64_t &address) const;
};

// The divisor is not zero, and the quotient fits.
inline int64_t floorDiv(int64_t a, int64_t b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0));
}
inline int64_t ceilDiv(int64_t a, int64_t b) {
  return a / b + (a % b != 0 && (a < 0) == (b < 0));
}
inline int64_t positiveMod(int64_t a, int64_t b) {
  return a % b + (a % b < 0 ? b : 0);
}

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_MAP_H
