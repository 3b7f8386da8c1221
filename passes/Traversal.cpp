#include "passes/Traversal.h"

#include "mlir/IR/Dominance.h"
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

/// Whether `user`, in the unreachable `block`, uses only what was visited
/// before.
static bool followsItsOperands(Operation *user, Block *block,
                               const SmallPtrSetImpl<Block *> &visited) {
  return llvm::all_of(user->getOperands(), [&](Value value) {
    Block *home = value.getParentBlock();
    Block *sibling = block->getParent()->findAncestorBlockInRegion(*home);
    if (!sibling)
      return DominanceInfo().properlyDominates(value, block->getParentOp());
    if (sibling != block)
      return visited.contains(home);
    Operation *definition = value.getDefiningOp();
    return home != block || !definition ||
           definition->isBeforeInBlock(block->findAncestorOpInBlock(*user));
  });
}

void loopfuzz::walkInOrder(Region &region,
                           function_ref<Operation *(Operation *)> visit) {
  if (region.empty())
    return;
  SmallPtrSet<Block *, 4> visited;
  auto walkBlock = [&](Block *block) {
    visited.insert(block);
    for (Operation &op : llvm::make_early_inc_range(*block))
      if (Operation *parent = visit(&op); parent && hasOrderedRegions(parent))
        for (Region &nested : parent->getRegions())
          walkInOrder(nested, visit);
  };
  for (Block *block : llvm::ReversePostOrderTraversal<Block *>(&region.front()))
    walkBlock(block);
  for (Block &block : region) {
    auto check = [&](Operation *op) {
      return WalkResult(success(followsItsOperands(op, &block, visited)));
    };
    if (!visited.contains(&block) && !block.walk(check).wasInterrupted())
      walkBlock(&block);
  }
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
