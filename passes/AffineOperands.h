// Which values the affine dialect accepts as dimensions and symbols.

#ifndef LOOPFUZZ_PASSES_AFFINEOPERANDS_H
#define LOOPFUZZ_PASSES_AFFINEOPERANDS_H

#include "mlir/IR/Operation.h"

namespace loopfuzz {

enum class OperandKind { Invalid, Dimension, Symbol };

/// Whether `value` is defined directly in `scope`, or outside it.
bool isAtOrAbove(mlir::Value value, mlir::Region &scope);

/// Answers as `isValidDim` and `isValidSymbol` do. Those retrace every path to
/// a value on each call; this takes constant time once the ops were visited.
class AffineOperands {
public:
  OperandKind getKind(mlir::Value value, mlir::Region &scope);

  /// Classifies the results of `op`. An `affine.apply` may take any value as a
  /// symbol but a dimension, so one whose operand has turned into a dimension
  /// is repaired first. Returns `op` or its replacement.
  mlir::Operation *visit(mlir::Operation *op, mlir::Region &scope);

private:
  llvm::DenseMap<mlir::Value, OperandKind> kinds;
};

/// Makes the affine ops under `body` verify and parse back, after values were
/// replaced or moved to another affine scope.
void repairAffineOperands(mlir::Region &body);

} // namespace loopfuzz

#endif // LOOPFUZZ_PASSES_AFFINEOPERANDS_H
