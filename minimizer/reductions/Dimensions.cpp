// Removes one dimension of a buffer or of a parallel loop.

#include "minimizer/Editing.h"
#include "minimizer/Reduction.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace loopfuzz;

template <typename Range>
static auto without(const Range &range, unsigned start, unsigned count = 1) {
  auto elements = llvm::to_vector(range);
  elements.erase(elements.begin() + start, elements.begin() + start + count);
  return elements;
}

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

static void removeLoopDimension(scf::ParallelOp loop, unsigned dimension) {
  for (unsigned group = 3, rank = loop.getNumLoops(); group-- > 0;)
    eraseOperands(loop, group * rank + dimension);
}

static void removeLoopDimension(scf::ForallOp loop, unsigned dimension) {
  auto drop = [&](ArrayRef<OpFoldResult> bounds, MutableOperandRange operands) {
    auto [constants, values] = decomposeMixedValues(without(bounds, dimension));
    operands.assign(values);
    return constants;
  };
  loop.setStaticLowerBound(
      drop(loop.getMixedLowerBound(), loop.getDynamicLowerBoundMutable()));
  loop.setStaticUpperBound(
      drop(loop.getMixedUpperBound(), loop.getDynamicUpperBoundMutable()));
  loop.setStaticStep(drop(loop.getMixedStep(), loop.getDynamicStepMutable()));
}

static void removeLoopDimension(affine::AffineParallelOp loop,
                                unsigned dimension) {
  Builder builder(loop);
  auto drop = [&](AffineMap map, DenseIntElementsAttr groupSizes) {
    auto sizes = llvm::to_vector(groupSizes.getValues<int32_t>());
    unsigned start = std::accumulate(sizes.begin(), &sizes[dimension], 0);
    return std::pair(
        AffineMap::get(map.getNumDims(), map.getNumSymbols(),
                       without(map.getResults(), start, sizes[dimension]),
                       map.getContext()),
        builder.getI32TensorAttr(without(sizes, dimension)));
  };
  auto lower = drop(loop.getLowerBoundsMap(), loop.getLowerBoundsGroups());
  auto upper = drop(loop.getUpperBoundsMap(), loop.getUpperBoundsGroups());
  loop.setLowerBoundsMap(lower.first);
  loop.setLowerBoundsGroupsAttr(lower.second);
  loop.setUpperBoundsMap(upper.first);
  loop.setUpperBoundsGroupsAttr(upper.second);
  loop.setStepsAttr(
      builder.getI64ArrayAttr(without(loop.getSteps(), dimension)));
}

template <typename Loop>
static void shrinkLoop(Loop loop, unsigned rank, Chooser &chooser) {
  for (unsigned dimension = rank; dimension-- > 0 && rank > 1;) {
    if (!chooser.take())
      continue;
    removeLoopDimension(loop, dimension);
    if (auto mapping = loop->template getAttrOfType<ArrayAttr>("mapping");
        mapping && mapping.size() == rank)
      loop->setAttr("mapping", ArrayAttr::get(loop.getContext(),
                                              without(mapping, dimension)));
    if (Value index = loop.getBody()->getArgument(dimension);
        !index.use_empty())
      index.replaceAllUsesWith(makeConstant(index.getType(), 0, loop));
    loop.getBody()->eraseArgument(dimension);
    --rank;
  }
}

void loopfuzz::removeDimensions(ModuleOp module, Chooser &chooser) {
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
    } else if (auto loop = dyn_cast<scf::ParallelOp>(op)) {
      shrinkLoop(loop, loop.getNumLoops(), chooser);
    } else if (auto loop = dyn_cast<scf::ForallOp>(op)) {
      shrinkLoop(loop, loop.getRank(), chooser);
    } else if (auto loop = dyn_cast<affine::AffineParallelOp>(op)) {
      shrinkLoop(loop, loop.getNumDims(), chooser);
    }
  }
}
