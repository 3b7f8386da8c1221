// Removes one result of a loop or a conditional, or one dimension of a loop.

#include "dialects/scf/Parts.h"

#include "minimizer/reductions/Editing.h"
#include "minimizer/reductions/Loops.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace loopfuzz;

static void removeReduction(scf::ParallelOp loop, unsigned index) {
  Operation *reduce = loop.getBody()->getTerminator();
  reduce->eraseOperand(index);
  OperationState state(reduce->getLoc(), reduce->getName(),
                       reduce->getOperands(), TypeRange());
  for (Region &region : reduce->getRegions())
    if (region.getRegionNumber() != index)
      state.addRegion()->takeBody(region);
  OpBuilder(reduce).create(state);
  reduce->erase();
}

static void removeSharedOutput(scf::ForallOp loop, unsigned index) {
  for (Operation *insert :
       loop.getCombiningOps(loop.getRegionIterArgs()[index]))
    insert->erase();
}

static Operation *removeResult(Operation *op, unsigned index,
                               Unknowns &unknowns) {
  if (auto loop = dyn_cast<scf::ParallelOp>(op)) {
    removeReduction(loop, index);
    return removeCarriedResult(op, index, /*isArgument=*/false);
  }
  if (auto loop = dyn_cast<scf::ForallOp>(op))
    removeSharedOutput(loop, index);
  else
    removeYieldedValue(op, index);
  return isa<scf::ForOp, scf::ForallOp, scf::WhileOp>(op)
             ? removeCarriedResult(op, index, /*isArgument=*/true)
             : removePlainResult(op, index, unknowns);
}

static bool hasRemovableResults(Operation *op) {
  if (isa<scf::WhileOp>(op))
    return op->getOperandTypes() == op->getResultTypes();
  return isa_and_present<scf::SCFDialect>(op->getDialect());
}

static void removeScfResults(ModuleOp module, Chooser &chooser) {
  removeResults(module, chooser, hasRemovableResults, removeResult);
}

static void removeLoopDimension(scf::ParallelOp loop, unsigned dimension) {
  for (unsigned group = 3, rank = loop.getNumLoops(); group-- > 0;)
    eraseOperands(loop, group * rank + dimension);
}

static void removeLoopDimension(scf::ForallOp loop, unsigned dimension) {
  auto drop = [&](ArrayRef<OpFoldResult> bounds, MutableOperandRange operands) {
    auto [constants, values] = decomposeMixedValues(without(bounds, dimension));
    operands.assign(values);
    return constants;
  };
  loop.setStaticLowerBound(
      drop(loop.getMixedLowerBound(), loop.getDynamicLowerBoundMutable()));
  loop.setStaticUpperBound(
      drop(loop.getMixedUpperBound(), loop.getDynamicUpperBoundMutable()));
  loop.setStaticStep(drop(loop.getMixedStep(), loop.getDynamicStepMutable()));
}

static void removeDimensions(ModuleOp module, Chooser &chooser) {
  auto shrink = [&](auto loop, unsigned rank) {
    shrinkParallelLoop(loop, rank, chooser, [&](unsigned dimension) {
      removeLoopDimension(loop, dimension);
    });
  };
  for (Operation *op : listOps(module))
    if (auto loop = dyn_cast<scf::ParallelOp>(op))
      shrink(loop, loop.getNumLoops());
    else if (auto loop = dyn_cast<scf::ForallOp>(op))
      shrink(loop, loop.getRank());
}

void loopfuzz::addScfReductions(Fuzzer &fuzzer) {
  fuzzer.addReduction({Grain::Regions, removeScfResults, /*inBulk=*/true});
  fuzzer.addReduction({Grain::Dimensions, removeDimensions});
}
