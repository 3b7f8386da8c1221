// Removes the results and arguments of functions, in their calls too.

#include "minimizer/Editing.h"
#include "minimizer/Reduction.h"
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

void loopfuzz::shrinkSignatures(ModuleOp module, Chooser &chooser) {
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
