// Simplifies affine maps and sets, and drops the operands that they do not use.

#include "dialects/affine/Parts.h"

#include "minimizer/reductions/Editing.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"

using namespace mlir;
using namespace loopfuzz;

static AffineExpr simplify(AffineExpr expression, int64_t plainest,
                           Chooser &chooser) {
  // Any constant is simpler than what is not one.
  auto constant = dyn_cast<AffineConstantExpr>(expression);
  for (int64_t value : getSimplerValues(
           constant ? constant.getValue() : plainest + 3, plainest))
    if (chooser.take())
      return getAffineConstantExpr(value, expression.getContext());

  auto binary = dyn_cast<AffineBinaryOpExpr>(expression);
  if (!binary)
    return expression;
  for (AffineExpr side : {binary.getLHS(), binary.getRHS()})
    if (chooser.take())
      return side;
  AffineExpr lhs = simplify(binary.getLHS(), 0, chooser);
  AffineExpr rhs =
      simplify(binary.getRHS(), binary.getKind() == AffineExprKind::Add ? 0 : 2,
               chooser);
  if (lhs == binary.getLHS() && rhs == binary.getRHS())
    return expression;
  return getAffineBinaryOpExpr(binary.getKind(), lhs, rhs);
}

/// Simplifies `map`, whose operands start at `start`. Each of `flags`, if there
/// are any, belongs to a result.
static AffineMap simplify(AffineMap map, Operation *op, unsigned start,
                          Chooser &chooser, int64_t plainest = 0,
                          SmallVectorImpl<bool> *flags = nullptr) {
  bool choosesAmongResults = isa<affine::AffineForOp, affine::AffineIfOp,
                                 affine::AffineMinOp, affine::AffineMaxOp>(op);
  SmallVector<AffineExpr> results(map.getResults());
  for (unsigned i = results.size(); i-- > 0;) {
    if (choosesAmongResults && results.size() > 1 && chooser.take()) {
      results.erase(results.begin() + i);
      if (flags)
        flags->erase(flags->begin() + i);
    } else {
      results[i] = simplify(results[i], plainest, chooser);
    }
  }
  unsigned dimensions = map.getNumDims();
  map = AffineMap::get(dimensions, map.getNumSymbols(), results,
                       map.getContext());

  // An unused operand is not printed for every op, so it goes unasked.
  for (unsigned i = map.getNumInputs(); i-- > 0;)
    if (i < dimensions ? !map.isFunctionOfDim(i)
                       : !map.isFunctionOfSymbol(i - dimensions))
      eraseOperands(op, start + i);
  return compressUnusedDims(compressUnusedSymbols(map));
}

static void simplifyMapsOf(Operation *op, Chooser &chooser) {
  if (auto loop = dyn_cast<affine::AffineForOp>(op)) {
    loop.setLowerBoundMap(simplify(loop.getLowerBoundMap(), op, 0, chooser));
    loop.setUpperBoundMap(simplify(loop.getUpperBoundMap(), op,
                                   loop.getLowerBoundMap().getNumInputs(),
                                   chooser, plainestTripCount));
  } else if (auto loop = dyn_cast<affine::AffineParallelOp>(op)) {
    loop.setLowerBoundsMap(simplify(loop.getLowerBoundsMap(), op, 0, chooser));
    loop.setUpperBoundsMap(simplify(loop.getUpperBoundsMap(), op,
                                    loop.getLowerBoundsMap().getNumInputs(),
                                    chooser, plainestTripCount));
  } else if (auto branch = dyn_cast<affine::AffineIfOp>(op)) {
    IntegerSet set = branch.getIntegerSet();
    SmallVector<bool> equalities(set.getEqFlags());
    AffineMap map =
        simplify(AffineMap::get(set.getNumDims(), set.getNumSymbols(),
                                set.getConstraints(), op->getContext()),
                 op, 0, chooser, /*plainest=*/0, &equalities);
    branch.setIntegerSet(IntegerSet::get(map.getNumDims(), map.getNumSymbols(),
                                         map.getResults(), equalities));
  } else if (auto map = op->getAttrOfType<AffineMapAttr>("map")) {
    unsigned start = op->getNumOperands() - map.getValue().getNumInputs();
    op->setAttr("map", AffineMapAttr::get(
                           simplify(map.getValue(), op, start, chooser)));
  }
}

static void simplifyMaps(ModuleOp module, Chooser &chooser) {
  for (Operation *op : listOps(module))
    if (isa_and_present<affine::AffineDialect>(op->getDialect()))
      simplifyMapsOf(op, chooser);
}

void loopfuzz::addAffineMapReductions(Fuzzer &fuzzer) {
  fuzzer.addReduction({Grain::Operands, simplifyMaps});
}
