// Removes ops, and gives the users of their results something else to use.

#include "minimizer/reductions/Editing.h"
#include "minimizer/reductions/General.h"

using namespace mlir;
using namespace loopfuzz;

/// Users come before what they use, and an op before those that it holds, so a
/// run of offers takes whole chains and whole nests.
static void visitBackwards(Operation *parent,
                           function_ref<bool(Operation *)> removed) {
  for (Region &region : llvm::reverse(parent->getRegions()))
    for (Block &block : llvm::reverse(region))
      for (Operation &op : llvm::make_early_inc_range(llvm::reverse(block))) {
        bool needed =
            op.hasTrait<OpTrait::IsTerminator>() || isa<SymbolOpInterface>(op);
        if (needed || !removed(&op))
          visitBackwards(&op, removed);
      }
}

static void replaceOp(Operation *op, function_ref<Value(Type)> makeValue) {
  for (Value result : op->getResults())
    if (!result.use_empty())
      result.replaceAllUsesWith(makeValue(result.getType()));
  op->erase();
}

/// Whether it is as simple as what would take its place.
static bool isLeaf(Operation *op) {
  return op->getNumOperands() == 0 && op->getNumRegions() == 0;
}

void loopfuzz::removeOps(ModuleOp module, Chooser &chooser) {
  // Choose first: the ops inside a removed one have to be counted too.
  llvm::DenseSet<Operation *> chosen;
  visitBackwards(module, [&](Operation *op) {
    if (chooser.take())
      chosen.insert(op);
    return false;
  });

  bool alone = chosen.size() == 1;
  Unknowns unknowns(module);
  visitBackwards(module, [&](Operation *op) {
    if (!chosen.erase(op))
      return false;
    // A nest that is only partly chosen stays, to hold the rest.
    bool whole = true;
    visitBackwards(op, [&](Operation *inner) {
      whole &= chosen.contains(inner);
      return false;
    });
    if (!whole && !alone)
      return false;
    op->walk([&](Operation *inner) { chosen.erase(inner); });
    replaceOp(op, [&](Type type) { return unknowns.get(type, op); });
    return true;
  });
}

void loopfuzz::replaceOpsByConstants(ModuleOp module, Chooser &chooser) {
  visitBackwards(module, [&](Operation *op) {
    if (op->use_empty() || isLeaf(op))
      return false;
    for (int64_t value : {0, 1, 2, -1})
      if (chooser.take()) {
        replaceOp(op, [&](Type type) {
          return makeConstant(type, type.isInteger(1) ? value & 1 : value, op);
        });
        return true;
      }
    return false;
  });
}

/// Gives the accesses through a view the buffer under it, whatever its type.
static bool canStandIn(Value operand, Value result) {
  if (operand.getType() == result.getType())
    return true;
  auto from = dyn_cast<MemRefType>(operand.getType());
  auto to = dyn_cast<MemRefType>(result.getType());
  return from && to && from.getRank() == to.getRank() &&
         from.getElementType() == to.getElementType();
}

void loopfuzz::bypassOps(ModuleOp module, Chooser &chooser) {
  visitBackwards(module, [&](Operation *op) {
    if (op->getNumResults() != 1 || op->use_empty())
      return false;
    for (Value operand : op->getOperands())
      if (canStandIn(operand, op->getResult(0)) && chooser.take()) {
        replaceOp(op, [&](Type) { return operand; });
        return true;
      }
    return false;
  });
}
