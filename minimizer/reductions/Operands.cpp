// Makes an operand use an earlier value of its type, so that fewer values stay
// alive and fewer dependences stay in the case.

#include "minimizer/reductions/Editing.h"
#include "minimizer/reductions/General.h"
#include "mlir/IR/Dominance.h"

using namespace mlir;
using namespace loopfuzz;

void loopfuzz::simplifyOperands(ModuleOp module, Chooser &chooser) {
  constexpr unsigned maxTries = 3;
  DominanceInfo dominance(module);
  // By type, in order of definition. Uses only ever move towards the front.
  llvm::DenseMap<Type, SmallVector<Value>> defined;

  for (Operation *op : listOps(module)) {
    for (OpOperand &operand : op->getOpOperands()) {
      unsigned tries = 0;
      for (Value earlier : defined[operand.get().getType()]) {
        if (earlier == operand.get() || tries == maxTries)
          break;
        // A loop from x to x would be a special case, not a simpler one.
        if (!dominance.properlyDominates(earlier, op) ||
            (op->getNumRegions() > 0 &&
             llvm::is_contained(op->getOperands(), earlier)))
          continue;
        ++tries;
        if (chooser.take()) {
          operand.set(earlier);
          break;
        }
      }
    }

    if (op->hasTrait<OpTrait::IsIsolatedFromAbove>())
      defined.clear();
    for (Region &region : op->getRegions())
      for (Block &block : region)
        for (Value argument : block.getArguments())
          defined[argument.getType()].push_back(argument);
    for (Value result : op->getResults())
      defined[result.getType()].push_back(result);
  }
}
