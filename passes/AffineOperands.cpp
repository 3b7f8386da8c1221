#include "passes/AffineOperands.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;
using namespace mlir::affine;
using namespace loopfuzz;

bool loopfuzz::isAtOrAbove(Value value, Region &scope) {
  return value.getParentRegion()->isAncestor(&scope);
}

OperandKind AffineOperands::getKind(Value value, Region &scope) {
  if (!value.getType().isIndex())
    return OperandKind::Invalid;
  if (isAtOrAbove(value, scope))
    return OperandKind::Symbol;
  auto [known, isNew] = kinds.try_emplace(value, OperandKind::Invalid);
  if (isNew && isValidSymbol(value, &scope))
    known->second = OperandKind::Symbol;
  else if (isNew && isValidDim(value, &scope))
    known->second = OperandKind::Dimension;
  return known->second;
}

/// Whether dimensions are multiplied and divided by symbols only.
static bool isSemiAffine(AffineExpr expr) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return true;
  AffineExpr lhs = binary.getLHS(), rhs = binary.getRHS();
  return (expr.getKind() == AffineExprKind::Add ||
          rhs.isSymbolicOrConstant()) &&
         isSemiAffine(lhs) && isSemiAffine(rhs);
}

/// Replaces `apply` by an op that does not take a dimension as a symbol.
static Operation *rebindSymbols(AffineApplyOp apply,
                                function_ref<bool(Value)> isDimension) {
  OpBuilder builder(apply);
  SmallVector<Value> dims(apply.getDimOperands()), symbols;
  SmallVector<AffineExpr> replacements;
  for (Value operand : apply.getSymbolOperands()) {
    bool moves = isDimension(operand);
    replacements.push_back(moves ? builder.getAffineDimExpr(dims.size())
                                 : builder.getAffineSymbolExpr(symbols.size()));
    (moves ? dims : symbols).push_back(operand);
  }
  AffineExpr expr = apply.getMap().getResult(0).replaceSymbols(replacements);
  AffineMap map = AffineMap::get(dims.size(), symbols.size(), expr);
  llvm::append_range(dims, symbols);

  // No affine.apply can multiply two dimensions, but the minimum of one
  // expression takes any operands.
  Operation *replacement;
  if (isSemiAffine(expr))
    replacement = AffineApplyOp::create(builder, apply.getLoc(), map, dims);
  else
    replacement = AffineMinOp::create(builder, apply.getLoc(), apply.getMap(),
                                      apply.getOperands());
  apply->replaceAllUsesWith(replacement);
  apply.erase();
  return replacement;
}

Operation *AffineOperands::visit(Operation *op, Region &scope) {
  auto isDimension = [&](Value value) {
    return getKind(value, scope) == OperandKind::Dimension;
  };
  if (auto apply = dyn_cast<AffineApplyOp>(op);
      apply && llvm::any_of(apply.getSymbolOperands(), isDimension)) {
    kinds.erase(apply);
    op = rebindSymbols(apply, isDimension);
  }

  // Only pure computations on indices form chains; getKind does the rest.
  if (op->getNumRegions() != 0 || isa<ShapedDimOpInterface>(op) ||
      !llvm::any_of(op->getResultTypes(), llvm::IsaPred<IndexType>) ||
      !isPure(op))
    return op;
  OperandKind kind = OperandKind::Symbol;
  for (Value operand : op->getOperands())
    kind = std::min(kind, getKind(operand, scope));
  if (kind == OperandKind::Dimension &&
      !isa<AffineApplyOp, AffineDelinearizeIndexOp, AffineLinearizeIndexOp>(op))
    kind = OperandKind::Invalid;
  for (Value result : op->getResults())
    kinds[result] = kind;
  return op;
}

void loopfuzz::repairAffineApplies(Operation *root) {
  AffineOperands operands;
  root->walk([&](Operation *op) {
    if (op != root)
      operands.visit(op, *getAffineScope(op));
  });
}
