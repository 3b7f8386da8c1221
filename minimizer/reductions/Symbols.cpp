// Removes the functions, globals and modules that nothing refers to.

#include "minimizer/reductions/Editing.h"
#include "minimizer/reductions/General.h"

using namespace mlir;

void loopfuzz::removeSymbols(ModuleOp module, Chooser &chooser) {
  llvm::DenseSet<StringAttr> used = findUsedSymbols(module);
  module.getBody()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!op->getParentOp()->hasTrait<OpTrait::SymbolTable>())
      return WalkResult::skip();
    auto name = op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    if ((!name && !isa<ModuleOp>(op)) || used.contains(name) || !chooser.take())
      return WalkResult::advance();
    op->erase();
    return WalkResult::skip();
  });
}
