#include "fuzzers/generator/Statements.h"

using namespace mlir;
using namespace loopfuzz;

static void emitByWeight(ProgramBuilder &b, bool onlyNeeded) {
  constexpr size_t maxDepth = 5;
  constexpr int64_t maxIterations = 24;
  size_t depth = b.scope.getEnclosingOps().size();
  unsigned barred =
      b.scope.isInParallel() ? Statement::Serial : Statement::Anywhere;
  if (depth >= maxDepth || (!onlyNeeded && b.remainingOps < 4) ||
      b.scope.countIterations() > maxIterations)
    barred |= Statement::Nests;

  SmallVector<const Statement *, 64> candidates;
  SmallVector<unsigned, 64> weights;
  auto offer = [&](ArrayRef<Statement> statements, unsigned factor) {
    for (const Statement &statement : statements)
      if (!(statement.place & barred)) {
        candidates.push_back(&statement);
        weights.push_back(statement.weight * factor);
      }
  };
  if (!onlyNeeded)
    offer(getBasicStatements(), 1);
  for (const Construct &construct : getConstructs())
    if (b.profile.needs(construct.feature))
      offer(construct.statements, depth == 0 ? 4 : 1);
    else if (!onlyNeeded && b.has(construct.feature))
      offer(construct.statements, 1);
  if (candidates.empty())
    return emitUpdate(b);
  // A statement that adds nothing must still use up the budget.
  --b.remainingOps;
  candidates[b.random.weighted(weights)]->emit(b);
}

void loopfuzz::emitStatement(ProgramBuilder &b) { emitByWeight(b, false); }

void loopfuzz::emitNeededStatement(ProgramBuilder &b) { emitByWeight(b, true); }

void loopfuzz::emitBody(ProgramBuilder &b) {
  do
    emitStatement(b);
  while (b.remainingOps > 0 && b.percent(40));
}

Values loopfuzz::emitBranch(ProgramBuilder &b, ValueRange previous) {
  if (b.percent(previous.empty() ? 92 : 45))
    emitBody(b);
  return b.flow.advance(previous);
}

void loopfuzz::emitMainStatement(ProgramBuilder &b, Feature feature) {
  llvm::max_element(getConstruct(feature).statements,
                    [](const Statement &first, const Statement &second) {
                      return first.weight < second.weight;
                    })
      ->emit(b);
}

void loopfuzz::emitUpdate(ProgramBuilder &b) {
  b.accesses.update(b.accesses.pick(/*forWriting=*/true));
}

void loopfuzz::emitLoad(ProgramBuilder &b) {
  if (Access source = b.accesses.pick(/*forWriting=*/false))
    b.accesses.load(source);
}

void loopfuzz::emitUsesOf(ProgramBuilder &b, Value buffer) {
  auto focus = b.buffers.focusOn(buffer);
  auto staysInBlock = b.scope.keepBlockWhole();
  if (b.remainingOps > 0 && b.percent(70))
    emitBody(b);
  auto read = [&](ValueRange) {
    if (Access element = b.accesses.find(buffer, /*forWriting=*/false))
      b.accesses.load(element);
  };
  Spans spans;
  auto type = cast<MemRefType>(buffer.getType());
  if (b.scope.countIterations() <= 4 && type.getRank() <= 2 && b.percent(45))
    for (unsigned dim = 0; dim < type.getRank(); ++dim)
      spans.push_back(b.loops.upTo(
          std::min<int64_t>(b.ranges.extentOf(buffer, dim).lo, 6)));
  b.loops.buildNest(b.loops.prefersAffine() ? LoopKind::Affine : LoopKind::Scf,
                    spans, read);
}
