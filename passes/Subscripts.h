// Decides whether two iterations of a loop can give equal subscripts.

#ifndef LOOPFUZZ_PASSES_SUBSCRIPTS_H
#define LOOPFUZZ_PASSES_SUBSCRIPTS_H

#include "passes/AffineArithmetic.h"

namespace loopfuzz {

/// What a symbol of a subscript stands for: an opaque value, or a counter of
/// the iterations that a loop has done.
struct SubscriptVariable {
  /// The number of mapped loops that it varies with.
  unsigned depth;
  int64_t min = INT64_MIN, max = INT64_MAX;
  /// What is at least zero wherever the variable is in scope.
  llvm::SmallVector<mlir::AffineExpr, 2> nonNegative;
};

/// The tests for the mapped loop that `counter` belongs to. Each returns true
/// only if different iterations never meet. Unknown subscripts are null.
class SubscriptTester {
public:
  using Subscripts = llvm::ArrayRef<mlir::AffineExpr>;

  SubscriptTester(llvm::ArrayRef<SubscriptVariable> variables,
                  mlir::AffineSymbolExpr counter)
      : variables(variables), counter(counter) {}

  /// Looks at one dimension at a time, in time linear in the accesses.
  bool areApartInOneDimension(llvm::ArrayRef<Subscripts> accesses);

  /// Solves all dimensions and the loop bounds together, over the rationals.
  /// Unless `areInLoop`, the two may not meet within an iteration either.
  bool haveNoSolution(Subscripts first, Subscripts second, bool areInLoop);

private:
  struct Subscript;
  class System;

  bool varies(mlir::AffineExpr expr);
  Subscript split(mlir::AffineExpr expr);
  static bool determineIteration(llvm::ArrayRef<Subscript> subscripts,
                                 int64_t last);
  static bool neverMeet(const Subscript &lhs, const Subscript &rhs,
                        int64_t last);

  llvm::ArrayRef<SubscriptVariable> variables;
  mlir::AffineSymbolExpr counter;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_PASSES_SUBSCRIPTS_H
