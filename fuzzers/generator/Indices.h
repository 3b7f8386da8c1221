// Index expressions with known ranges, and the ops that compute them.

#ifndef LOOPFUZZ_FUZZERS_GENERATOR_INDICES_H
#define LOOPFUZZ_FUZZERS_GENERATOR_INDICES_H

#include "fuzzers/generator/BuilderPart.h"
#include "fuzzers/generator/Ranges.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/OpDefinition.h"

namespace loopfuzz {

/// Affine expressions in which each dim and symbol is an `Indices::term`.
using Exprs = mlir::SmallVector<mlir::AffineExpr>;

struct BoundMap {
  mlir::AffineMap map;
  Values operands;
};

class Indices : BuilderPart {
public:
  using BuilderPart::BuilderPart;

  mlir::AffineExpr term(mlir::Value value);
  mlir::AffineExpr number(int64_t value);
  Interval rangeOf(mlir::AffineExpr expr);
  BoundMap bind(mlir::ArrayRef<mlir::AffineExpr> exprs);
  Exprs unbind(mlir::AffineMap map, mlir::ValueRange operands);
  /// Whether affine loops, conditions and accesses may use these here.
  bool isAffine(mlir::ArrayRef<mlir::AffineExpr> exprs);
  /// Computes the expression, in one of several equivalent ways.
  mlir::Value materialize(mlir::AffineExpr expr);
  Values materialize(mlir::ArrayRef<mlir::AffineExpr> exprs);
  mlir::Value apply(mlir::AffineExpr expr);
  mlir::Value extreme(mlir::ArrayRef<mlir::AffineExpr> exprs, bool isMin);
  /// A symbol within `range` that is not a constant, if there can be one.
  mlir::Value dynamicIndex(Interval range);
  /// `value`, as an op that a pass may or may not see through.
  mlir::Value disguise(int64_t value);
  /// `value` as an attribute, or with the given chance as an operand.
  mlir::OpFoldResult indexOrAttr(int64_t value, unsigned chance);
  mlir::AffineExpr pickTerm(bool affine);
  mlir::AffineExpr pickDivisor();
  mlir::AffineExpr makeExpr(unsigned depth, bool affine);
  /// Shifts `expr` into [0, extent); null if it does not fit.
  mlir::AffineExpr fit(mlir::AffineExpr expr, int64_t extent);
  /// In [0, extent), and mostly a simple function of `loopIndex`, if given.
  mlir::AffineExpr makeSubscript(int64_t extent, mlir::Value loopIndex = {});
  std::pair<mlir::IntegerSet, Values> makeAffineCondition();
  /// Accesses are written with memref ops even where they are affine.
  [[nodiscard]] Mode<bool> hideAffine(bool hides = true) {
    return {hidesAffine, hides};
  }
  bool isAffineHidden() const { return hidesAffine; }

private:
  mlir::Value materializeWithArith(mlir::AffineBinaryOpExpr expr);
  mlir::Value materializeWithIndexOps(mlir::AffineBinaryOpExpr expr);

  Values terms;
  Exprs termExprs;
  bool hidesAffine = false;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_INDICES_H
