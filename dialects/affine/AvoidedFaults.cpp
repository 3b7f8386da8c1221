// Some ops print their operands inside their maps, which MLIR's parser does not
// always read back.

#include "dialects/affine/Parts.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;
using namespace loopfuzz;

/// Those that are printed inside a map; none for any other op.
static SmallVector<Value> getInlineOperands(Operation *op) {
  if (!isa<affine::AffineMapAccessInterface, affine::AffineParallelOp>(op))
    return {};
  return llvm::filter_to_vector(
      ValueRange(op->getOperands())
          .drop_front(isa<affine::AffineWriteOpInterface>(op)),
      [](Value operand) { return operand.getType().isIndex(); });
}

static size_t countExprs(Operation *op, function_ref<bool(AffineExpr)> counts) {
  size_t count = 0;
  for (NamedAttribute attribute : op->getAttrs())
    if (auto map = dyn_cast<AffineMapAttr>(attribute.getValue()))
      map.getValue().walkExprs([&](AffineExpr expr) { count += counts(expr); });
  return count;
}

/// The parser does not read a number again after a name that it has seen.
static bool mayRepeatNumberedName(Operation *op) {
  SmallVector<Value> operands = getInlineOperands(op);
  size_t numbered = llvm::count_if(operands, printsWithNumber);
  if (numbered != 1)
    return numbered > 1;
  return isa<affine::AffineDmaStartOp, affine::AffineDmaWaitOp>(op) ||
         countExprs(op, llvm::IsaPred<AffineDimExpr, AffineSymbolExpr>) >
             operands.size();
}

/// The parser gives a name that comes twice a single role, as a dimension or a
/// symbol.
static bool mayLoseSymbol(Operation *op) {
  SmallVector<Value> operands = getInlineOperands(op);
  return llvm::any_of(operands,
                      [&](Value operand) {
                        return llvm::count(operands, operand) > 1;
                      }) &&
         countExprs(op, [](AffineExpr expr) { return !expr.isPureAffine(); });
}

void loopfuzz::addAffineAvoidedFaults(Fuzzer &fuzzer) {
  fuzzer.avoid({"affine-parser-rejects-second-result-of-one-op", /*fixedIn=*/24,
                mayRepeatNumberedName});
  fuzzer.avoid({"affine-parser-reads-symbol-as-dimension", /*fixedIn=*/0,
                mayLoseSymbol});
}
