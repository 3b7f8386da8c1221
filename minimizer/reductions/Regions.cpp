// Replaces a loop, a conditional or any other op with regions by one run of one
// of its regions.

#include "minimizer/reductions/Editing.h"
#include "minimizer/reductions/General.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;
using namespace loopfuzz;

namespace {
/// What the induction variables become.
enum class Iteration { First, Second, Unknown };
} // namespace

static Value getInitialValue(Operation *op, BlockArgument argument) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop)
    return {};
  for (auto [carried, initial] :
       llvm::zip(loop.getRegionIterArgs(), loop.getInits()))
    if (carried == argument)
      return initial;
  return {};
}

static void unwrap(Operation *op, Block &body, Iteration iteration,
                   Unknowns &unknowns) {
  auto loop = dyn_cast<affine::AffineForOp>(op);
  int64_t first =
      loop && loop.hasConstantLowerBound() ? loop.getConstantLowerBound() : 0;
  for (BlockArgument argument : body.getArguments()) {
    if (argument.use_empty())
      continue;
    Value value = getInitialValue(op, argument);
    if (!value && iteration == Iteration::Unknown)
      value = unknowns.get(argument.getType(), op);
    else if (!value)
      value = makeConstant(argument.getType(),
                           iteration == Iteration::First ? first : 1, op);
    argument.replaceAllUsesWith(value);
  }

  Operation *terminator = body.getTerminator();
  ValueRange yielded = terminator->getOperands().take_back(
      std::min(op->getNumResults(), terminator->getNumOperands()));
  for (OpResult result : op->getResults()) {
    unsigned index = result.getResultNumber();
    if (index < yielded.size() && yielded[index].getType() == result.getType())
      result.replaceAllUsesWith(yielded[index]);
    else if (!result.use_empty())
      result.replaceAllUsesWith(unknowns.get(result.getType(), op));
  }
  op->getBlock()->getOperations().splice(op->getIterator(),
                                         body.getOperations(), body.begin(),
                                         terminator->getIterator());
  op->erase();
}

void loopfuzz::unwrapRegions(ModuleOp module, Chooser &chooser) {
  Unknowns unknowns(module);
  // Inner ops first, as unwrapping one region erases the others.
  SmallVector<Operation *> ops = listOps(module);
  for (Operation *op : llvm::reverse(ops)) {
    if (op->hasTrait<OpTrait::IsIsolatedFromAbove>() ||
        op->hasTrait<OpTrait::IsTerminator>())
      continue;
    std::optional<std::pair<Block *, Iteration>> choice;
    for (Region &region : op->getRegions()) {
      if (!region.hasOneBlock() || !region.front().mightHaveTerminator())
        continue;
      for (Iteration iteration :
           {Iteration::First, Iteration::Second, Iteration::Unknown})
        if ((iteration == Iteration::First || region.getNumArguments()) &&
            chooser.take() && !choice)
          choice = {&region.front(), iteration};
    }
    if (choice) {
      unwrap(op, *choice->first, choice->second, unknowns);
      continue;
    }
    // An `else` can go while its `then` stays.
    if (op->getNumRegions() == 2 && op->getNumResults() == 0 &&
        !op->getRegion(1).empty() && chooser.take()) {
      op->getRegion(1).dropAllReferences();
      op->getRegion(1).getBlocks().clear();
    }
  }
}
