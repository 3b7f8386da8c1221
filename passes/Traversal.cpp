#include "passes/Traversal.h"

#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;
using namespace loopfuzz;

bool loopfuzz::hasOrderedRegions(Operation *op) {
  return !op->hasTrait<OpTrait::IsIsolatedFromAbove>() &&
         llvm::none_of(op->getRegions(), mayBeGraphRegion);
}

void loopfuzz::walkInOrder(Region &region,
                           function_ref<Operation *(Operation *)> visit) {
  if (region.empty())
    return;
  for (Block *block : llvm::ReversePostOrderTraversal<Block *>(&region.front()))
    for (Operation &op : llvm::make_early_inc_range(*block))
      if (Operation *parent = visit(&op); parent && hasOrderedRegions(parent))
        for (Region &nested : parent->getRegions())
          walkInOrder(nested, visit);
}

void Leftovers::add(Value value) {
  Operation *op = value.getDefiningOp();
  if (op && op->getNumRegions() == 0 && isMemoryEffectFree(op))
    candidates.insert(op);
}

void Leftovers::replace(Operation *op, ValueRange replacements) {
  for (Value operand : op->getOperands())
    add(operand);
  op->replaceAllUsesWith(replacements);
  op->erase();
}

void Leftovers::eraseUnused() {
  while (!candidates.empty()) {
    Operation *op = candidates.pop_back_val();
    if (!op->use_empty())
      continue;
    for (Value operand : op->getOperands())
      add(operand);
    op->erase();
  }
}
