// The one table of statements and their weights.

#include "fuzzers/generator/Statements.h"

using namespace mlir;
using namespace loopfuzz;

namespace {
enum Place {
  Anywhere = 0,
  /// It repeats or nests code, so it needs some budget left.
  Nests = 1,
  /// It does not keep the iterations of a parallel loop apart.
  Serial = 2,
};

struct Statement {
  void (*emit)(ProgramBuilder &);
  Feature feature;
  unsigned weight;
  unsigned place;
};
} // namespace

using F = Feature;

static constexpr Statement statements[] = {
    // The first three rows are in each case, whatever its features.
    {emitUpdate, F::AffineAccess, 30, Anywhere},
    {emitLoad, F::AffineAccess, 6, Anywhere},
    {emitArithmetic, F::Arithmetic, 3, Anywhere},

    {emitArithmetic, F::Arithmetic, 10, Anywhere},
    {emitRangeTest, F::RangeTests, 12, Anywhere},
    {emitRangeArithmetic, F::RangeTests, 12, Anywhere},
    {emitRangeArithmetic, F::Arithmetic, 2, Anywhere},
    {emitIndexArithmetic, F::Arithmetic, 3, Anywhere},
    {emitCopyOfOp, F::Redundancy, 10, Anywhere},
    {emitApply, F::AffineApply, 10, Anywhere},
    {emitIdentity, F::AffineApply, 10, Anywhere},
    {emitMinMax, F::MinMax, 10, Anywhere},
    {emitDelinearize, F::IndexOps, 6, Anywhere},
    {emitLinearize, F::IndexOps, 6, Anywhere},
    {emitGuardedFault, F::DeadCode, 3, Anywhere},
    {emitVectorAccess, F::Vectors, 10, Serial},
    {emitKernels, F::Vectors, 1, Nests | Serial},
    {emitTensorShapes, F::Tensors, 5, Nests},
    {emitVectorChain, F::VectorChains, 8, Anywhere},
    {emitTensorChain, F::TensorChains, 8, Anywhere},
    {emitTensorLoop, F::Tensors, 8, Nests},

    {emitAffineFor, F::AffineFor, 12, Nests},
    {emitAffineIf, F::AffineIf, 12, Nests},
    {emitAffineParallel, F::AffineParallel, 10, Nests},
    {emitStencilNest, F::AffineNests, 7, Nests},
    {emitImperfectNest, F::AffineNests, 3, Nests},
    {emitPartlyCarryingNest, F::AffineNests, 2, Nests},
    {emitIndependentNest, F::IndependentNests, 8, Nests},
    {emitProducerAndConsumers, F::Fusable, 6, Nests | Serial},
    {emitSiblingNests, F::Fusable, 3, Nests | Serial},
    {emitKernels, F::Kernels, 8, Nests | Serial},
    {emitReductionNest, F::Reductions, 8, Nests},
    {emitLoopWithInvariants, F::Invariants, 8, Nests},
    {emitDisguisedNest, F::Raisable, 8, Nests},
    {emitDmaLoop, F::Dma, 5, Nests | Serial},

    {emitScfFor, F::ScfFor, 12, Nests},
    {emitPartlyCarryingNest, F::ScfFor, 1, Nests},
    {emitScaledLoop, F::ScaledLoops, 8, Nests},
    {emitTiledLoop, F::TiledLoops, 8, Nests},
    {emitTiledParallel, F::TiledParallel, 8, Nests},
    {emitIf, F::Branches, 9, Nests},
    {emitAdjacentIfs, F::Branches, 3, Nests},
    {emitThinIfs, F::Branches, 4, Nests},
    {emitSwitch, F::Branches, 3, Nests},
    {emitScope, F::Branches, 3, Nests},
    {emitWhile, F::While, 8, Nests},
    {emitDoWhile, F::While, 2, Nests},
    {emitCountingWhile, F::CountingWhile, 8, Nests},
    {emitScfParallel, F::ScfParallel, 10, Nests},
    {emitSiblingParallel, F::SiblingParallel, 6, Nests},
    {emitParallelKernels, F::SiblingParallel, 2, Nests | Serial},
    {emitForall, F::Forall, 10, Nests},

    {emitCfg, F::Cfg, 8, Nests},
    {emitCall, F::Calls, 8, Anywhere},
    {emitExternalCall, F::Calls, 2, Serial},

    {emitPlainAccess, F::PlainAccess, 10, Anywhere},
    {emitPrefetch, F::AffineAccess, 2, Anywhere},
    {emitForwarding, F::Forwarding, 10, Anywhere},
    {emitLocalBuffer, F::Buffers, 6, Nests},
    {emitCopy, F::Buffers, 4, Serial},
    {emitSlot, F::Slots, 10, Nests},
    {emitGlobal, F::Globals, 6, Anywhere},
    {emitLayoutBuffer, F::Layouts, 8, Nests},
    {emitReinterpretation, F::Layouts, 2, Serial},
    {emitRealloc, F::Realloc, 6, Nests},
    {emitAtomic, F::Atomics, 8, Anywhere},
    {emitViews, F::Views, 12, Anywhere},
    {emitDims, F::Dims, 10, Anywhere},
    {emitUnranked, F::Dims, 2, Serial},
    {emitReshape, F::Reshape, 6, Serial},

    {emitMappedParallel, F::MappedParallel, 8, Nests | Serial},
    {emitMappedForall, F::MappedForall, 8, Nests | Serial},
    {emitLaunch, F::Launch, 8, Nests | Serial},
    {emitKernelCall, F::Launch, 1, Nests | Serial},
    {emitLaunchWithBarriers, F::Barriers, 6, Nests | Serial},
};
static constexpr size_t numBasicStatements = 3;

static void emitFromTable(ProgramBuilder &b, bool onlyNeeded) {
  constexpr size_t maxDepth = 5;
  constexpr int64_t maxIterations = 24;
  size_t depth = b.getEnclosingOps().size();
  unsigned barred = b.isInParallel() ? Serial : Anywhere;
  if (depth >= maxDepth || (!onlyNeeded && b.remainingOps < 4) ||
      b.countIterations() > maxIterations)
    barred |= Nests;

  SmallVector<unsigned, 64> weights;
  for (const Statement &row : statements) {
    bool isBasic = weights.size() < numBasicStatements;
    bool isNeeded = !isBasic && b.profile.needs(row.feature);
    unsigned weight = 0;
    if (!(row.place & barred) &&
        (isNeeded || (!onlyNeeded && (isBasic || b.has(row.feature)))))
      weight = row.weight * (isNeeded && depth == 0 ? 4 : 1);
    weights.push_back(weight);
  }
  if (llvm::all_of(weights, [](unsigned weight) { return weight == 0; }))
    return emitUpdate(b);
  // A statement that adds nothing must still use up the budget.
  --b.remainingOps;
  statements[b.random.weighted(weights)].emit(b);
}

void loopfuzz::emitStatement(ProgramBuilder &b) { emitFromTable(b, false); }

void loopfuzz::emitNeededStatement(ProgramBuilder &b) {
  emitFromTable(b, true);
}

void loopfuzz::emitBody(ProgramBuilder &b) {
  do
    emitStatement(b);
  while (b.remainingOps > 0 && b.percent(40));
}

Values loopfuzz::emitBranch(ProgramBuilder &b, ValueRange previous) {
  if (b.percent(previous.empty() ? 92 : 45))
    emitBody(b);
  return b.advance(previous);
}
