// Straightens unstructured control flow.

#include "dialects/cf/Parts.h"

#include "minimizer/reductions/Editing.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace loopfuzz;

static void removeBranches(ModuleOp module, Chooser &chooser) {
  Unknowns unknowns(module);
  IRRewriter rewriter(module.getContext());
  module.walk([&](BranchOpInterface branch) {
    rewriter.setInsertionPoint(branch);
    unsigned successors = branch->getNumSuccessors();
    for (unsigned i = 0; successors > 1 && i < successors; ++i)
      if (chooser.take()) {
        rewriter.replaceOpWithNewOp<cf::BranchOp>(
            branch, branch->getSuccessor(i),
            branch.getSuccessorOperands(i).getForwardedOperands());
        return;
      }
    if (auto function = dyn_cast<func::FuncOp>(branch->getParentOp());
        function && chooser.take()) {
      SmallVector<Value> results;
      for (Type type : function.getResultTypes())
        results.push_back(unknowns.get(type, branch));
      rewriter.replaceOpWithNewOp<func::ReturnOp>(branch, results);
    }
  });
}

static void removeArgument(Block &block, unsigned index, Unknowns &unknowns) {
  BlockArgument argument = block.getArgument(index);
  if (!argument.use_empty())
    argument.replaceAllUsesWith(
        unknowns.get(argument.getType(), block.getTerminator()));
  for (BlockOperand &edge : block.getUses())
    if (auto branch = dyn_cast<BranchOpInterface>(edge.getOwner()))
      branch.getSuccessorOperands(edge.getOperandNumber()).erase(index);
  block.eraseArgument(index);
}

static llvm::SetVector<Block *> findReached(Region &region) {
  llvm::SetVector<Block *> reached;
  reached.insert(&region.front());
  for (unsigned i = 0; i < reached.size(); ++i)
    reached.insert_range(reached[i]->getSuccessors());
  return reached;
}

static void removeUnreachable(Region &region) {
  llvm::SetVector<Block *> reached = findReached(region);
  for (Block &block : region)
    if (!reached.contains(&block))
      block.dropAllReferences();
  for (Block &block : llvm::make_early_inc_range(region))
    if (!reached.contains(&block))
      block.erase();
}

/// Removes a block that nothing enters, that only one jump enters, or that does
/// nothing but jump on.
static void removeBlock(Block &block, Chooser &chooser) {
  IRRewriter rewriter(block.getParentOp()->getContext());
  Block *before = block.getSinglePredecessor();
  auto entry = dyn_cast_or_null<cf::BranchOp>(
      before && before != &block ? before->getTerminator() : nullptr);
  auto exit = dyn_cast<cf::BranchOp>(block.front());
  if (entry && chooser.take()) {
    SmallVector<Value> operands(entry.getOperands());
    entry.erase();
    rewriter.mergeBlocks(&block, before, operands);
  } else if (exit && exit.getDest() != &block && exit->getNumOperands() == 0 &&
             block.getNumArguments() == 0 && chooser.take()) {
    block.replaceAllUsesWith(exit.getDest());
    block.erase();
  } else if (block.hasNoPredecessors() &&
             llvm::none_of(block,
                           [&](Operation &op) {
                             return op.isUsedOutsideOfBlock(&block);
                           }) &&
             block.getNumArguments() == 0 && chooser.take()) {
    block.erase();
  }
}

static void removeBlocks(ModuleOp module, Chooser &chooser) {
  Unknowns unknowns(module);
  module.walk([&](Region *region) {
    if (region->empty())
      return;
    bool takesUnreachable =
        findReached(*region).size() < region->getBlocks().size() &&
        chooser.take();
    for (Block &block : llvm::make_early_inc_range(llvm::drop_begin(*region))) {
      for (unsigned i = block.getNumArguments(); i-- > 0;)
        if (chooser.take())
          removeArgument(block, i, unknowns);
      removeBlock(block, chooser);
    }
    // Last, so that the search learns of their own offers, which it needs if
    // one of these blocks has to stay.
    if (takesUnreachable)
      removeUnreachable(*region);
  });
}

void loopfuzz::addCfReductions(Fuzzer &fuzzer) {
  fuzzer.addReduction({Grain::Blocks, removeBranches});
  fuzzer.addReduction({Grain::Blocks, removeBlocks, /*inBulk=*/true});
}
