// Edits that add, remove, move and nest ops.

#include "fuzzers/generator/Statements.h"
#include "fuzzers/mutators/Edits.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using namespace loopfuzz;

static bool isConstant(Operation *op) { return isa<arith::ConstantOp>(op); }

bool loopfuzz::insertStatement(ProgramBuilder &b) {
  // Code between the loops of a mapped nest would run once for each thread.
  if (!pickOp(b, [](Operation *op) {
        return !isConstant(op) &&
               op->getBlock()->getOps<scf::ForallOp>().empty();
      }))
    return false;
  auto staysInBlock = b.scope.keepBlockWhole(!b.getBlock()->isEntryBlock());
  emitStatement(b);
  b.flow.observeUnused();
  return true;
}

bool loopfuzz::insertNeededStatement(ProgramBuilder &b) {
  if (!pickOp(b, [](Operation *op) {
        return isa<func::FuncOp>(op->getParentOp()) &&
               (op->getNumRegions() > 0 || !op->getNextNode());
      }))
    return false;
  if (b.has(Feature::LeadingLoop))
    b.setInsertionPointToStart(&b.scope.getFunction()->getRegion(0).front());
  emitNeededStatement(b);
  b.flow.observeUnused();
  return true;
}

/// Erases `op`, and then the ops without effects that only it used.
static void eraseWithOperands(Operation *op) {
  llvm::SetVector<Operation *> sources;
  op->walk([&](Operation *user) {
    for (Value operand : user->getOperands())
      if (Operation *source = operand.getDefiningOp();
          source && !op->isAncestor(source))
        sources.insert(source);
  });
  op->erase();
  while (!sources.empty()) {
    Operation *source = sources.pop_back_val();
    if (source->getNumRegions() > 0 || !isOpTriviallyDead(source))
      continue;
    for (Value operand : source->getOperands())
      if (Operation *next = operand.getDefiningOp())
        sources.insert(next);
    source->erase();
  }
}

bool loopfuzz::deleteOp(ProgramBuilder &b) {
  Operation *op = pickOp(b, [](Operation *op) {
    return !isPinned(op) && !(isConstant(op) && !op->use_empty()) &&
           llvm::none_of(op->getResults(),
                         [](Value result) { return isDelicate(result); });
  });
  if (!op)
    return false;
  for (Value result : op->getResults())
    if (!result.use_empty())
      result.replaceAllUsesWith(b.scalars.pick(result.getType()));
  eraseWithOperands(op);
  return true;
}

static bool hasEffects(Operation *op) {
  return !isPinned(op) && !isMemoryEffectFree(op);
}

/// Whether `user`, or an op in it, uses a result of `source`.
static bool uses(Operation *user, Operation *source) {
  return llvm::any_of(source->getUsers(), [&](Operation *other) {
    return user->isAncestor(other);
  });
}

bool loopfuzz::moveOp(ProgramBuilder &b) {
  Operation *op = pickOp(b, hasEffects);
  if (!op)
    return false;
  // The order of two ops matters only if both have effects.
  Operation *goal = nullptr;
  for (Operation *earlier = op->getPrevNode();
       earlier && !isPinned(earlier) && !uses(op, earlier) &&
       !(goal && b.percent(60));
       earlier = earlier->getPrevNode())
    if (hasEffects(earlier))
      goal = earlier;
  if (goal)
    op->moveBefore(goal);
  return goal != nullptr;
}

bool loopfuzz::duplicateOp(ProgramBuilder &b) {
  Operation *op = pickOp(b, [&](Operation *op) {
    return !isPinned(op) && !isConstant(op) &&
           (op->getNumRegions() > 0 || b.percent(15));
  });
  if (!op)
    return false;
  b.clone(*op);
  b.flow.observeUnused();
  return true;
}

bool loopfuzz::wrapOps(ProgramBuilder &b) {
  Operation *first = pickOp(b, hasEffects);
  if (!first)
    return false;
  // The run goes on until it holds each use of its results.
  SmallVector<Operation *> run;
  size_t openUses = 0;
  for (Operation *op = first; run.empty() || openUses > 0;
       op = op->getNextNode()) {
    if (!op || isPinned(op))
      return false;
    op->walk([&](Operation *user) {
      for (Value operand : user->getOperands())
        openUses -= llvm::is_contained(run, operand.getDefiningOp());
    });
    openUses += llvm::range_size(op->getUses());
    run.push_back(op);
  }

  Block *body;
  if (b.percent(55)) {
    bool isAffine = b.loops.prefersAffine();
    b.profile.extent = b.random.between(1, 3);
    b.loops.buildNest(isAffine ? LoopKind::Affine : LoopKind::Scf,
                      b.loops.makeSpans(1, isAffine),
                      [&](ValueRange) { body = b.getBlock(); });
  } else if (b.loops.prefersAffine()) {
    auto [set, operands] = b.indices.makeAffineCondition();
    body =
        affine::AffineIfOp::create(b, set, operands, /*withElseRegion=*/false)
            .getThenBlock();
  } else {
    body = scf::IfOp::create(b, b.scalars.condition()).thenBlock();
  }
  for (Operation *op : run)
    op->moveBefore(body->getTerminator());
  return true;
}

bool loopfuzz::unwrapOp(ProgramBuilder &b) {
  Operation *op = pickOp(b, [](Operation *op) {
    return isa<affine::AffineForOp, affine::AffineIfOp, scf::ForOp, scf::IfOp,
               scf::ExecuteRegionOp>(op) &&
           op->getRegion(0).hasOneBlock();
  });
  if (!op)
    return false;
  // A loop becomes one of its iterations.
  Values arguments;
  for (Value loopIndex : getInductionVars(op)) {
    Interval range = b.ranges.of(loopIndex);
    if (!range.isKnown())
      return false;
    arguments.push_back(b.scalars.constant(loopIndex.getType(), range.lo));
    llvm::append_range(arguments, cast<LoopLikeOpInterface>(op).getInits());
  }
  Block &body = op->getRegion(0).front();
  Operation *yield = body.getTerminator();
  IRRewriter(b.getContext()).inlineBlockBefore(&body, op, arguments);
  op->replaceAllUsesWith(yield->getOperands());
  yield->erase();
  op->erase();
  return true;
}

bool loopfuzz::addCarriedValue(ProgramBuilder &b) {
  Operation *op = pickOp(b, [](Operation *op) {
    return isa<affine::AffineForOp, scf::ForOp>(op);
  });
  if (!op)
    return false;
  Value init = b.scalars.pick(b.percent(25) ? b.getIndexType()
                                            : b.scalars.pickElementType());
  IRRewriter rewriter(b.getContext());
  FailureOr<LoopLikeOpInterface> loop =
      cast<LoopLikeOpInterface>(op).replaceWithAdditionalIterOperands(
          rewriter, init, /*replaceInitOperandUsesInLoop=*/false);
  if (failed(loop))
    return false;
  // A builder that knows nothing of the erased loop.
  ProgramBuilder fresh(b.module, b.profile, b.random);
  Operation *yield = (*loop)->getRegion(0).front().getTerminator();
  fresh.setInsertionPoint(yield);
  yield->setOperand(
      yield->getNumOperands() - 1,
      fresh.flow.advance(loop->getRegionIterArgs().back()).front());
  fresh.setInsertionPointAfter(*loop);
  fresh.scalars.combine((*loop)->getResults().back(), init);
  fresh.flow.observeUnused();
  return true;
}
