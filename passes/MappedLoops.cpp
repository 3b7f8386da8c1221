#include "passes/MappedLoops.h"

#include "passes/Dependences.h"
#include "passes/Launch.h"

using namespace mlir;
using namespace mlir::affine;
using namespace loopfuzz;

bool loopfuzz::yieldsSymbol(Operation *op) {
  return op->getNumRegions() != 0 &&
         llvm::any_of(op->getResults(), [](Value result) {
           return !isTopLevelValue(result) && isValidSymbol(result);
         });
}

static LogicalResult findAccumulators(MappedLoop &loop) {
  for (auto [position, carried] :
       llvm::enumerate(loop.op.getRegionIterArgs())) {
    ReductionChain &chain = loop.accumulators.emplace_back().chain;
    if (chain.follow(carried, loop.op.getBody()) != position || !chain.kind)
      return loop.op.emitOpError("carries a value that is not a reduction: #")
             << position;
  }
  return success();
}

/// Checks the ops that stand beside `loop` in `outer`, and its results.
static LogicalResult analyzeSurroundings(MappedLoop &loop, MappedLoop &outer,
                                         bool canSynchronize) {
  bool isAfter = false;
  for (Operation &op : outer.op.getBody()->without_terminator()) {
    if (&op == loop.op)
      isAfter = true;
    else if (isAfter && canSynchronize)
      loop.isSynchronized |= !isMemoryEffectFree(&op);
    else if (!onlyReads(&op))
      return op.emitOpError("has side effects between two mapped loops");
  }

  for (auto [accumulator, result] :
       llvm::zip_equal(loop.accumulators, loop.op.getResults())) {
    ReductionChain onward = accumulator.chain;
    std::optional<unsigned> position =
        onward.follow(result, outer.op.getBody());
    if (position && outer.accumulators[*position].chain.kind == onward.kind) {
      accumulator.outerPosition = position;
      accumulator.chain = onward;
    } else if (canSynchronize) {
      loop.isSynchronized = true;
    } else {
      return loop.op.emitOpError("has a result that is needed before all of "
                                 "its iterations are known to be done");
    }
  }
  return success();
}

LogicalResult loopfuzz::findMappedLoops(AffineForOp root, unsigned numBlockDims,
                                        unsigned numThreadDims,
                                        Buffers &buffers, MappedLoops &loops) {
  unsigned numDims = numBlockDims + numThreadDims;
  SmallVector<AffineForOp> ops{root};
  while (ops.size() < numDims) {
    auto nested = ops.back().getBody()->getOps<AffineForOp>();
    if (!llvm::hasSingleElement(nested))
      return ops.back().emitOpError("must hold exactly one loop, since ")
             << numDims << " loops are to be mapped";
    ops.push_back(*nested.begin());
  }

  Operation *synchronized = nullptr;
  for (auto [level, op] : llvm::enumerate(ops)) {
    loops.push_back({op});
    MappedLoop &loop = loops.back();
    // There is a barrier for all threads of a block, but not for any other
    // group.
    bool canSynchronize = level == numBlockDims;
    if (failed(findAccumulators(loop)) ||
        (level > 0 &&
         failed(analyzeSurroundings(loop, loops[level - 1], canSynchronize))))
      return failure();
    for (Accumulator &accumulator : loop.accumulators)
      for (Operation *combiner : accumulator.chain.combiners)
        if (isa<FloatType>(combiner->getResult(0).getType()) &&
            !hasFastMathFlag(combiner, arith::FastMathFlags::reassoc))
          return op.emitOpError(
              "carries a float reduction that may not be reassociated");
    if (yieldsSymbol(op) &&
        !llvm::all_of(loop.accumulators, [](const Accumulator &accumulator) {
          return accumulator.outerPosition.has_value();
        }))
      return op.emitOpError("has a result that must stay an affine symbol");
    if (loop.isSynchronized)
      synchronized = op;
  }
  return verifyParallel(ops, synchronized, buffers);
}
