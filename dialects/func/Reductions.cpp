// Removes the results and arguments of functions, in their calls too, and
// shortens the way from a wrong value to where it is returned.

#include "dialects/func/Parts.h"

#include "minimizer/reductions/Editing.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;
using namespace loopfuzz;

static void removeResult(func::FuncOp function, unsigned index,
                         MutableArrayRef<Operation *> calls,
                         Unknowns &unknowns) {
  for (Block &block : function.getBody())
    if (isa<func::ReturnOp>(block.back()))
      block.back().eraseOperand(index);
  for (Operation *&call : calls) {
    if (Value result = call->getResult(index); !result.use_empty())
      result.replaceAllUsesWith(unknowns.get(result.getType(), call));
    call = eraseResult(call, index);
  }
  (void)function.eraseResults(
      llvm::BitVector(function.getNumResults()).set(index));
}

static void shrinkFunctionTypes(ModuleOp module, Chooser &chooser) {
  llvm::StringMap<SmallVector<Operation *>> callsTo;
  module.walk(
      [&](func::CallOp call) { callsTo[call.getCallee()].push_back(call); });

  Unknowns unknowns(module);
  module.walk<WalkOrder::PreOrder>([&](func::FuncOp function) {
    SmallVector<Operation *> &calls = callsTo[function.getName()];
    for (unsigned i = function.getNumResults(); i-- > 0;)
      if (chooser.take())
        removeResult(function, i, calls, unknowns);
    for (unsigned i = function.getNumArguments(); i-- > 0;) {
      if (!function.isExternal() && !function.getArgument(i).use_empty())
        continue;
      if (!chooser.take())
        continue;
      for (Operation *call : calls)
        call->eraseOperand(i);
      (void)function.eraseArgument(i);
    }
    return WalkResult::skip();
  });
}

/// Returns an operand of `op` in place of what `op` does with it.
static bool returnOperand(Operation *op, func::ReturnOp exit,
                          Chooser &chooser) {
  bool onlyReturned = llvm::all_of(
      op->getUsers(), [&](Operation *user) { return user == exit; });
  if (op == exit || op->getNumRegions() > 0 || !onlyReturned)
    return false;
  for (Value operand : op->getOperands()) {
    if (isa<BlockArgument>(operand) || !chooser.take())
      continue;
    for (unsigned i = exit.getNumOperands(); i-- > 0;)
      if (exit.getOperand(i).getDefiningOp() == op)
        exit->eraseOperand(i);
    exit->insertOperands(exit.getNumOperands(), operand);
    op->erase();
    return true;
  }
  return false;
}

static void returnEarlierValues(ModuleOp module, Chooser &chooser) {
  for (auto function : module.getOps<func::FuncOp>()) {
    if (!function.getBody().hasOneBlock())
      continue;
    auto exit = dyn_cast<func::ReturnOp>(function.front().back());
    for (Operation &op :
         llvm::make_early_inc_range(llvm::reverse(function.front())))
      if (exit && returnOperand(&op, exit, chooser))
        function.setType(FunctionType::get(module.getContext(),
                                           function.getArgumentTypes(),
                                           exit.getOperandTypes()));
  }
}

void loopfuzz::addFuncReductions(Fuzzer &fuzzer) {
  fuzzer.addReduction({Grain::Ops, shrinkFunctionTypes, /*inBulk=*/true});
  fuzzer.addReduction({Grain::DataFlow, returnEarlierValues});
}
