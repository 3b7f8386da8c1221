// Removes one result of a loop or a conditional, with the value that carries
// it.

#include "minimizer/Editing.h"
#include "minimizer/Reduction.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace loopfuzz;

/// Where the `index`th result's operand stands among the last `count` operands.
static unsigned fromBack(unsigned total, unsigned count, unsigned index) {
  return total - count + index;
}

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
  unsigned count = op->getNumResults();
  bool carried = isa<affine::AffineForOp, scf::ForOp, scf::ForallOp,
                     scf::ParallelOp, scf::WhileOp>(op);
  unsigned initial = fromBack(op->getNumOperands(), count, index);

  if (auto loop = dyn_cast<scf::ParallelOp>(op)) {
    removeReduction(loop, index);
  } else if (auto loop = dyn_cast<scf::ForallOp>(op)) {
    removeSharedOutput(loop, index);
  } else {
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (Operation *exit = block.getTerminator(); !exit->hasSuccessors())
          exit->eraseOperand(fromBack(exit->getNumOperands(), count, index));
  }
  if (auto loop = dyn_cast<affine::AffineParallelOp>(op)) {
    SmallVector<Attribute> kinds(loop.getReductions().getValue());
    kinds.erase(kinds.begin() + index);
    loop.setReductionsAttr(ArrayAttr::get(op->getContext(), kinds));
  }

  OpResult result = op->getResult(index);
  if (!result.use_empty())
    result.replaceAllUsesWith(carried ? op->getOperand(initial)
                                      : unknowns.get(result.getType(), op));
  if (carried && !isa<scf::ParallelOp>(op))
    for (Region &region : op->getRegions()) {
      unsigned argument = fromBack(region.getNumArguments(), count, index);
      region.getArgument(argument).replaceAllUsesWith(op->getOperand(initial));
      region.eraseArgument(argument);
    }
  if (carried)
    eraseOperands(op, initial);
  return eraseResult(op, index);
}

static bool hasRemovableResults(Operation *op) {
  if (isa<scf::WhileOp>(op))
    return op->getOperandTypes() == op->getResultTypes();
  return op->getNumRegions() > 0 &&
         isa_and_present<affine::AffineDialect, scf::SCFDialect>(
             op->getDialect());
}

void loopfuzz::removeResults(ModuleOp module, Chooser &chooser) {
  Unknowns unknowns(module);
  SmallVector<Operation *> ops = listOps(module);
  for (Operation *op : llvm::reverse(ops))
    if (hasRemovableResults(op))
      for (unsigned i = op->getNumResults(); i-- > 0;)
        if (chooser.take())
          op = removeResult(op, i, unknowns);
}
