// Loop bounds, and nests of each kind of loop.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_LOOPS_H
#define LOOPFUZZ_FUZZERS_GENERATOR_LOOPS_H

#include "fuzzers/generator/BuilderPart.h"
#include "fuzzers/generator/Indices.h"

namespace loopfuzz {

/// From the largest of `lower` up to the smallest of `upper`.
struct Span {
  Exprs lower, upper;
  int64_t step = 1;
};
using Spans = mlir::SmallVector<Span, 3>;

enum class LoopKind {
  Affine,
  /// `affine.for` loops whose iterations do not depend on each other.
  Independent,
  AffineParallel,
  Scf,
  ScfParallel,
  Forall
};

/// Takes the induction variables and the carried values; gives the next ones.
using LoopBody = llvm::function_ref<Values(mlir::ValueRange, mlir::ValueRange)>;

class Loops : BuilderPart {
public:
  using BuilderPart::BuilderPart;

  /// How often the innermost code may run: interpreting it is most of a case's
  /// cost.
  int64_t getIterationBudget() const;
  /// Spans that together stay within the budget of iterations.
  Spans makeSpans(unsigned depth, bool affine);
  Span upTo(int64_t end);
  /// A perfect nest, or one op with several dimensions. Only sequential loops
  /// carry values. Returns the outermost op.
  mlir::Operation *buildNest(LoopKind kind, mlir::ArrayRef<Span> spans,
                             mlir::ValueRange inits, LoopBody body);
  mlir::Operation *buildNest(LoopKind kind, mlir::ArrayRef<Span> spans,
                             llvm::function_ref<void(mlir::ValueRange)> body);
  /// A parallel loop of the affine or scf dialect that has `count` results.
  mlir::Operation *buildReduction(LoopKind kind, mlir::ArrayRef<Span> spans,
                                  unsigned count,
                                  llvm::function_ref<void()> body);
  /// The dialect that the loops around, or else the features, suggest.
  bool prefersAffine();
  /// No bound of a nest is made to depend on the loop around it.
  [[nodiscard]] Mode<bool> keepRectangular() { return {isRectangular, true}; }

private:
  Span makeSpan(int64_t count, bool affine);

  bool isRectangular = false;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_LOOPS_H
