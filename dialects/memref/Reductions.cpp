// Removes one dimension of a buffer.

#include "dialects/memref/Parts.h"

#include "minimizer/reductions/Editing.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace loopfuzz;

static bool isOnlyAccessed(Value buffer) {
  return llvm::all_of(
      buffer.getUsers(),
      llvm::IsaPred<affine::AffineLoadOp, affine::AffineStoreOp, memref::LoadOp,
                    memref::StoreOp, memref::DeallocOp>);
}

static void removeBufferDimension(Value buffer, unsigned dimension) {
  auto type = cast<MemRefType>(buffer.getType());
  for (OpOperand &use : buffer.getUses()) {
    Operation *access = use.getOwner();
    if (auto map = access->getAttrOfType<AffineMapAttr>("map"))
      access->setAttr("map",
                      AffineMapAttr::get(map.getValue().dropResult(dimension)));
  }
  // Erasing an operand moves the uses behind it, so list the users first.
  for (Operation *access : llvm::to_vector(buffer.getUsers()))
    if (isa<memref::LoadOp, memref::StoreOp>(access))
      access->eraseOperand(access->getNumOperands() - type.getRank() +
                           dimension);
  if (Operation *allocation = buffer.getDefiningOp();
      allocation && type.isDynamicDim(dimension))
    eraseOperands(allocation, type.getDynamicDimIndex(dimension));
  buffer.setType(MemRefType::get(without(type.getShape(), dimension),
                                 type.getElementType(), AffineMap(),
                                 type.getMemorySpace()));
}

static void shrinkBuffer(Value buffer, Chooser &chooser) {
  if (auto type = dyn_cast<MemRefType>(buffer.getType());
      type && !buffer.use_empty() && isOnlyAccessed(buffer))
    for (unsigned dimension = type.getRank(); dimension-- > 0;)
      if (chooser.take())
        removeBufferDimension(buffer, dimension);
}

static void removeDimensions(ModuleOp module, Chooser &chooser) {
  for (Operation *op : listOps(module)) {
    if (auto function = dyn_cast<func::FuncOp>(op);
        function && !function.isExternal()) {
      for (Value argument : function.getArguments())
        shrinkBuffer(argument, chooser);
      function.setType(FunctionType::get(op->getContext(),
                                         function.front().getArgumentTypes(),
                                         function.getResultTypes()));
    } else if (isa<memref::AllocOp, memref::AllocaOp>(op)) {
      shrinkBuffer(op->getResult(0), chooser);
    }
  }
}

void loopfuzz::addMemrefReductions(Fuzzer &fuzzer) {
  fuzzer.addReduction({Grain::Dimensions, removeDimensions});
}
