// Expresses integer values as affine functions of dimensions and symbols.

#ifndef LOOPFUZZ_PASSES_INDEXANALYSIS_H
#define LOOPFUZZ_PASSES_INDEXANALYSIS_H

#include "passes/AffineOperands.h"
#include "passes/Traversal.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

namespace loopfuzz {

/// Inclusive bounds on a signed value.
struct Interval {
  int64_t min = INT64_MIN, max = INT64_MAX;
};

/// The signed value of an integer: one expression, or the minimum or maximum of
/// several. It has no expression if the value is not affine.
struct IndexForm {
  explicit operator bool() const { return !exprs.empty(); }
  bool isSingle() const { return exprs.size() == 1; }
  std::optional<int64_t> getConstant() const;
  Interval getSides() const { return sides.value_or(range); }

  llvm::SmallVector<mlir::AffineExpr, 1> exprs;
  bool isMin = false;
  Interval range;
  /// The value is computed with arithmetic that may wrap around. It still
  /// equals the expression whenever that does not overflow, but a rearranged
  /// quotient or comparison of it might not.
  bool mayWrap = false;
  /// For an extremum of integers: bounds on each expression, chosen or not. An
  /// index is taken to lie far from its limits, but an `i64` need not.
  std::optional<Interval> sides;
};

/// The analysis of one affine scope. Its expressions number dimensions and
/// symbols across the scope; `bind` turns them into a map and its operands.
class IndexAnalysis {
public:
  /// `builder` must point at the op that is being visited or raised.
  IndexAnalysis(mlir::Region &scope, mlir::OpBuilder &builder,
                Leftovers &leftovers)
      : scope(scope), builder(builder), leftovers(leftovers) {}

  /// Must see each op before its users. Returns `op` or its replacement.
  mlir::Operation *visit(mlir::Operation *op);

  /// `value` as one expression.
  IndexForm getSingle(mlir::Value value);
  /// `value` as the minimum, or the maximum, of one or more expressions.
  IndexForm getExtremum(mlir::Value value, bool isMin);

  /// Computes a form that may wrap with `affine.apply`, and returns the result
  /// as an opaque operand that is safe to rearrange.
  IndexForm seal(IndexForm form);

  /// Hoists the symbols that need it, and appends the map's operands.
  mlir::AffineMap bind(llvm::ArrayRef<mlir::AffineExpr> exprs,
                       llvm::SmallVectorImpl<mlir::Value> &operands);

private:
  // Forms and their operands: IndexAnalysis.cpp.
  IndexForm getAny(mlir::Value value);
  IndexForm getLeaf(mlir::Value value, Interval range);
  IndexForm getConstant(int64_t value);
  IndexForm combine(mlir::AffineExprKind kind, IndexForm lhs, IndexForm rhs,
                    bool wraps = false);
  IndexForm negate(const IndexForm &form, bool wraps = false);
  static IndexForm join(IndexForm lhs, const IndexForm &rhs, bool isMin,
                        bool isOfIndices = true);
  static Interval getTypeRange(mlir::Type type);
  bool isInvariant(mlir::Value value);
  void hoist(mlir::Value value);
  void record(mlir::Value value, IndexForm form);
  void recordInductionVar(mlir::Value value, const IndexForm &lower,
                          const IndexForm &upper);

  // What each op computes: IndexOps.cpp.
  void analyze(mlir::Operation *op);
  IndexForm evaluate(mlir::AffineExpr expr, unsigned numDims,
                     mlir::ValueRange operands);
  IndexForm evaluate(mlir::AffineMap map, mlir::ValueRange operands,
                     bool isMin);
  IndexForm evaluate(mlir::OpFoldResult value);
  IndexForm analyzeResult(mlir::Operation *op);
  IndexForm analyzeCast(mlir::Operation *op);
  IndexForm analyzeBinary(mlir::Operation *op);
  IndexForm analyzeDivision(mlir::Operation *op);
  IndexForm analyzeSelect(mlir::Operation *op);
  IndexForm divide(mlir::AffineExprKind kind, const IndexForm &lhs,
                   const IndexForm &rhs);
  IndexForm linearize(mlir::affine::AffineLinearizeIndexOp op);
  void delinearize(mlir::affine::AffineDelinearizeIndexOp op);

  mlir::Region &scope;
  mlir::OpBuilder &builder;
  Leftovers &leftovers;
  AffineOperands affineOperands;
  llvm::DenseMap<mlir::Value, IndexForm> forms;
  /// Ops that could move to the top level of the scope, with their operands.
  llvm::DenseSet<mlir::Operation *> hoistable;
  /// The value of each dimension and symbol, by position, and the way back.
  llvm::SmallVector<mlir::Value> leaves;
  llvm::DenseMap<mlir::Value, mlir::AffineExpr> leafExprs;
};

} // namespace loopfuzz

#endif // LOOPFUZZ_PASSES_INDEXANALYSIS_H
