#include "minimizer/reductions/Loops.h"

using namespace mlir;
using namespace loopfuzz;

void loopfuzz::shrinkParallelLoop(Operation *loop, unsigned rank,
                                  Chooser &chooser,
                                  function_ref<void(unsigned)> removeBounds) {
  Region &body = loop->getRegion(0);
  for (unsigned dimension = rank; dimension-- > 0 && rank > 1;) {
    if (!chooser.take())
      continue;
    removeBounds(dimension);
    if (auto mapping = loop->getAttrOfType<ArrayAttr>("mapping");
        mapping && mapping.size() == rank)
      loop->setAttr("mapping", ArrayAttr::get(loop->getContext(),
                                              without(mapping, dimension)));
    if (Value index = body.getArgument(dimension); !index.use_empty())
      index.replaceAllUsesWith(makeConstant(index.getType(), 0, loop));
    body.eraseArgument(dimension);
    --rank;
  }
}

void loopfuzz::removeResults(ModuleOp module, Chooser &chooser,
                             bool (*isWanted)(Operation *),
                             Operation *(*remove)(Operation *, unsigned,
                                                  Unknowns &)) {
  Unknowns unknowns(module);
  SmallVector<Operation *> ops = listOps(module);
  for (Operation *op : llvm::reverse(ops))
    if (op->getNumRegions() > 0 && isWanted(op))
      for (unsigned i = op->getNumResults(); i-- > 0;)
        if (chooser.take())
          op = remove(op, i, unknowns);
}

/// Where a result's twin stands in a list of `size` values that ends with one
/// for each result.
static unsigned findTwin(Operation *op, unsigned result, unsigned size) {
  return size - op->getNumResults() + result;
}

void loopfuzz::removeYieldedValue(Operation *op, unsigned result) {
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (Operation *exit = block.getTerminator(); !exit->hasSuccessors())
        exit->eraseOperand(findTwin(op, result, exit->getNumOperands()));
}

Operation *loopfuzz::removeCarriedResult(Operation *op, unsigned result,
                                         bool isArgument) {
  unsigned operand = findTwin(op, result, op->getNumOperands());
  Value initial = op->getOperand(operand);
  op->getResult(result).replaceAllUsesWith(initial);
  if (isArgument)
    for (Region &region : op->getRegions()) {
      unsigned argument = findTwin(op, result, region.getNumArguments());
      region.getArgument(argument).replaceAllUsesWith(initial);
      region.eraseArgument(argument);
    }
  eraseOperands(op, operand);
  return eraseResult(op, result);
}

Operation *loopfuzz::removePlainResult(Operation *op, unsigned result,
                                       Unknowns &unknowns) {
  if (Value value = op->getResult(result); !value.use_empty())
    value.replaceAllUsesWith(unknowns.get(value.getType(), op));
  return eraseResult(op, result);
}
