// Shortens the way from a wrong value to where it is seen, and makes accesses
// affine where they can be, so that the cases of one fault end up alike.

#include "minimizer/Editing.h"
#include "minimizer/Reduction.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace loopfuzz;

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

void loopfuzz::returnEarlierValues(ModuleOp module, Chooser &chooser) {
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

void loopfuzz::simplifyAccesses(ModuleOp module, Chooser &chooser) {
  IRRewriter rewriter(module.getContext());
  module.walk([&](Operation *op) {
    rewriter.setInsertionPoint(op);
    if (auto load = dyn_cast<memref::LoadOp>(op); load && chooser.take())
      rewriter.replaceOpWithNewOp<affine::AffineLoadOp>(op, load.getMemRef(),
                                                        load.getIndices());
    else if (auto store = dyn_cast<memref::StoreOp>(op);
             store && chooser.take())
      rewriter.replaceOpWithNewOp<affine::AffineStoreOp>(
          op, store.getValue(), store.getMemRef(), store.getIndices());
  });
}

void loopfuzz::replaceEffectsByStores(ModuleOp module, Chooser &chooser) {
  Unknowns unknowns(module);
  IRRewriter rewriter(module.getContext());
  auto cell = MemRefType::get({}, rewriter.getI32Type());
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto store = dyn_cast<affine::AffineStoreOp>(op);
    if (!op->use_empty() || op->hasTrait<OpTrait::IsTerminator>() ||
        !op->getParentOfType<func::FuncOp>() ||
        (store && store.getMemRefType().getRank() == 0) || !chooser.take())
      return WalkResult::advance();
    Value value = unknowns.get(cell.getElementType(), op);
    Value buffer = unknowns.get(cell, op);
    rewriter.setInsertionPoint(op);
    affine::AffineStoreOp::create(rewriter, op->getLoc(), value, buffer,
                                  ValueRange());
    rewriter.eraseOp(op);
    return WalkResult::skip();
  });
}
