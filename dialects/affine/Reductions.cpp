// Shrinks loops, and makes accesses affine where they can be, so that the cases
// of one fault end up alike.

#include "dialects/affine/Parts.h"

#include "minimizer/reductions/Editing.h"
#include "minimizer/reductions/Loops.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace loopfuzz;

static Operation *removeResult(Operation *op, unsigned index,
                               Unknowns &unknowns) {
  removeYieldedValue(op, index);
  if (isa<affine::AffineForOp>(op))
    return removeCarriedResult(op, index, /*isArgument=*/true);
  if (auto loop = dyn_cast<affine::AffineParallelOp>(op))
    loop.setReductionsAttr(
        ArrayAttr::get(op->getContext(), without(loop.getReductions(), index)));
  return removePlainResult(op, index, unknowns);
}

static void removeAffineResults(ModuleOp module, Chooser &chooser) {
  removeResults(
      module, chooser,
      [](Operation *op) {
        return isa_and_present<affine::AffineDialect>(op->getDialect());
      },
      removeResult);
}

static void simplifyAccesses(ModuleOp module, Chooser &chooser) {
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

/// Ops that are there for their effects become the plainest op that has one.
static void replaceEffectsByStores(ModuleOp module, Chooser &chooser) {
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

static void removeDimensions(ModuleOp module, Chooser &chooser) {
  for (Operation *op : listOps(module))
    if (auto loop = dyn_cast<affine::AffineParallelOp>(op))
      shrinkParallelLoop(
          op, loop.getNumDims(), chooser,
          [&](unsigned dimension) { removeLoopDimension(loop, dimension); });
}

void loopfuzz::addAffineReductions(Fuzzer &fuzzer) {
  fuzzer.addReduction({Grain::Regions, removeAffineResults, /*inBulk=*/true});
  fuzzer.addReduction({Grain::Effects, simplifyAccesses});
  fuzzer.addReduction({Grain::Effects, replaceEffectsByStores});
  fuzzer.addReduction({Grain::Dimensions, removeDimensions});
}
