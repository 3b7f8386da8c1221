#include "passes/AffineOperands.h"

#include "passes/AffineArithmetic.h"
#include "passes/Traversal.h"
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

/// Some ops print their operands inside the map. The parser tells those apart
/// by name alone, so it cannot read `%x#0` after any `%x#`, or `symbol(%x)`
/// after
/// `%x`. Gives such operands a name of their own.
static void renameAmbiguousOperands(AffineMap map, OperandRange operands) {
  auto getName = [](Value value) -> const void * {
    Operation *op = value.getDefiningOp();
    return op ? op : value.getAsOpaquePointer();
  };
  llvm::SmallDenseMap<const void *, unsigned> mentions;
  for (AffineExpr result : map.getResults())
    result.walk([&](AffineExpr expr) {
      if (isa<AffineDimExpr, AffineSymbolExpr>(expr))
        ++mentions[getName(
            operands[getOperandPosition(expr, map.getNumDims())])];
    });
  for (auto [position, value] : llvm::enumerate(operands)) {
    Operation *op = value.getDefiningOp();
    bool isSymbol = position >= map.getNumDims();
    if (mentions.lookup(getName(value)) < 2 ||
        !((op && op->getNumResults() > 1) ||
          (isSymbol &&
           llvm::is_contained(operands.take_front(map.getNumDims()), value))))
      continue;
    OpOperand &use = operands.getBase()[position];
    OpBuilder builder(use.getOwner());
    use.set(AffineApplyOp::create(builder, value.getLoc(),
                                  isSymbol ? builder.getSymbolIdentityMap()
                                           : builder.getDimIdentityMap(),
                                  ValueRange(value)));
  }
}

static void renameAmbiguousOperands(Operation *op) {
  if (auto read = dyn_cast<AffineReadOpInterface>(op)) {
    renameAmbiguousOperands(read.getAffineMap(), read.getMapOperands());
  } else if (auto write = dyn_cast<AffineWriteOpInterface>(op)) {
    renameAmbiguousOperands(write.getAffineMap(), write.getMapOperands());
  } else if (auto prefetch = dyn_cast<AffinePrefetchOp>(op)) {
    renameAmbiguousOperands(prefetch.getAffineMap(), prefetch.getMapOperands());
  } else if (auto band = dyn_cast<AffineParallelOp>(op)) {
    renameAmbiguousOperands(band.getLowerBoundsMap(),
                            band.getLowerBoundsOperands());
    renameAmbiguousOperands(band.getUpperBoundsMap(),
                            band.getUpperBoundsOperands());
  } else if (auto start = dyn_cast<AffineDmaStartOp>(op)) {
    renameAmbiguousOperands(start.getSrcMap(), start.getSrcIndices());
    renameAmbiguousOperands(start.getDstMap(), start.getDstIndices());
    renameAmbiguousOperands(start.getTagMap(), start.getTagIndices());
  } else if (auto wait = dyn_cast<AffineDmaWaitOp>(op)) {
    renameAmbiguousOperands(wait.getTagMap(), wait.getTagIndices());
  }
}

void loopfuzz::repairAffineOperands(Region &body) {
  AffineOperands operands;
  walkInOrder(body, [&](Operation *op) {
    op = operands.visit(op, *getAffineScope(op));
    renameAmbiguousOperands(op);
    return op;
  });
}
