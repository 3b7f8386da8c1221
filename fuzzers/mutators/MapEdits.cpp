// Edits of subscripts, loop bounds, affine maps and integer sets.

#include "fuzzers/mutators/Edits.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace loopfuzz;

bool loopfuzz::changeAccess(ProgramBuilder &b) {
  Operation *op = pickOp(b, [](Operation *op) {
    return isa<affine::AffineStoreOp, memref::StoreOp>(op) ||
           (isa<affine::AffineLoadOp, memref::LoadOp>(op) &&
            !isDelicate(op->getResult(0)));
  });
  if (!op)
    return false;
  bool isStore = op->getNumResults() == 0;
  Value buffer = op->getOperand(isStore);
  if (!b.buffers.isUsable(buffer, isStore))
    return false;
  Access access = b.percent(70) ? b.accesses.find(buffer, isStore)
                                : b.accesses.pick(isStore);
  if (!access)
    return false;
  if (isStore) {
    b.accesses.store(op->getOperand(0), access);
  } else {
    Value old = op->getResult(0);
    old.replaceAllUsesWith(
        b.scalars.convert(b.accesses.load(access), old.getType()));
  }
  op->erase();
  return true;
}

/// Leaves a span some of its values, so that each access stays in bounds.
static void narrow(ProgramBuilder &b, Span &span) {
  bool isUpper = b.percent(60);
  Exprs &bound = isUpper ? span.upper : span.lower;
  if (b.percent(30))
    span.step = b.random.between(1, 4);
  else if (b.percent(50) && bound.size() < 3)
    bound.push_back(b.indices.makeExpr(b.random.below(2), /*affine=*/true));
  else if (b.indices.rangeOf(bound[0]).isKnown())
    bound[0] = bound[0] + b.random.oneOf({1, 1, 2, 4}) * (isUpper ? -1 : 1);
}

/// Whether building on the map is safe: MLIR folds as it builds, and asserts on
/// an overflow.
static bool isTame(AffineMap map) {
  bool tame = true;
  map.walkExprs([&](AffineExpr expr) {
    if (auto constant = dyn_cast<AffineConstantExpr>(expr))
      tame &= Interval{constant.getValue(), constant.getValue()}.isKnown();
  });
  return tame;
}

bool loopfuzz::changeBounds(ProgramBuilder &b) {
  Operation *op = pickOp(b, [](Operation *op) {
    return isa<affine::AffineForOp, scf::ForOp, scf::ParallelOp>(op);
  });
  if (auto loop = dyn_cast_or_null<affine::AffineForOp>(op)) {
    if (!isTame(loop.getLowerBoundMap()) || !isTame(loop.getUpperBoundMap()))
      return false;
    Span span{
        b.indices.unbind(loop.getLowerBoundMap(), loop.getLowerBoundOperands()),
        b.indices.unbind(loop.getUpperBoundMap(), loop.getUpperBoundOperands()),
        loop.getStepAsInt()};
    narrow(b, span);
    BoundMap lower = b.indices.bind(span.lower),
             upper = b.indices.bind(span.upper);
    loop.setLowerBound(lower.operands, lower.map);
    loop.setUpperBound(upper.operands, upper.map);
    loop.setStep(span.step);
    return true;
  }
  if (!op)
    return false;
  // The operands are the lower bounds, the upper bounds and the steps.
  size_t rank = getInductionVars(op).size(), dim = b.random.below(rank);
  OpOperand &lower = op->getOpOperand(dim),
            &upper = op->getOpOperand(rank + dim);
  if (!lower.get().getType().isIndex())
    return false;
  Span span{
      {b.indices.term(lower.get())}, {b.indices.term(upper.get())}, /*step=*/0};
  narrow(b, span);
  lower.set(b.indices.extreme(span.lower, /*isMin=*/false));
  upper.set(b.indices.extreme(span.upper, /*isMin=*/true));
  if (span.step > 0)
    op->setOperand(2 * rank + dim, b.indices.disguise(span.step));
  return true;
}

bool loopfuzz::changeMap(ProgramBuilder &b) {
  Operation *op = pickOp(b, [](Operation *op) {
    return isa<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp,
               affine::AffineIfOp>(op);
  });
  if (!op)
    return false;
  if (auto branch = dyn_cast<affine::AffineIfOp>(op)) {
    auto [set, operands] = b.indices.makeAffineCondition();
    branch.setConditional(set, operands);
    return true;
  }
  Value result = op->getResult(0);
  AffineExpr expr =
      b.indices.makeExpr(b.random.between(1, 3), b.scope.isValidDim(result));
  if (isDelicate(result)) {
    // The new value stays within the range of the old.
    Interval range = b.ranges.of(result);
    if (!range.isKnown() || range.getCount() < 1 || b.scope.isInParallel() ||
        (b.scope.isValidSymbol(result) && !expr.isSymbolicOrConstant()))
      return false;
    AffineExpr fitted = b.indices.fit(expr, range.getCount());
    expr = (fitted ? fitted : expr % range.getCount()) + range.lo;
  }
  AffineMap old = op->getAttrOfType<AffineMapAttr>("map").getValue();
  Exprs results = {expr};
  if (old.getNumResults() > 1 && isTame(old)) {
    results = b.indices.unbind(old, op->getOperands());
    results.push_back(expr);
    if (results.size() > 3)
      results.erase(results.begin());
  }
  auto [map, operands] = b.indices.bind(results);
  op->setAttr("map", AffineMapAttr::get(map));
  op->setOperands(operands);
  return true;
}
