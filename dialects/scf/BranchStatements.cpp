// Branches that stand in a relation to each other.

#include "dialects/scf/Parts.h"

#include "fuzzers/generator/Guards.h"
#include "fuzzers/generator/Statements.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace loopfuzz;

static Values buildAnyIf(ProgramBuilder &b, Value test, ValueRange previous) {
  auto body = [&] { return emitBranch(b, previous); };
  return buildIf(b, test, previous.getTypes(), body, body);
}

static void emitIf(ProgramBuilder &b) {
  Values previous = b.flow.pickCarried(3);
  buildAnyIf(b, b.scalars.condition(), previous);
}

/// One branch after another, on the same condition or on its negation.
static void emitAdjacentIfs(ProgramBuilder &b) {
  Values state = b.flow.pickCarried(2);
  Value test = b.scalars.condition();
  Value tests[] = {
      test,
      b.scalars.binary("xori", test, b.scalars.constant(test.getType(), 1))};
  auto hidden = b.scope.hide(tests[1]);
  for (int count = b.random.oneOf({2, 2, 3}); count > 0; --count) {
    Values results = buildAnyIf(b, tests[b.percent(35)], state);
    if (b.percent(60))
      state = results;
  }
}

/// A branch that holds only another, or nothing, and yields what was at hand.
static void emitThinIfs(ProgramBuilder &b) {
  Value outer = b.scalars.condition();
  Value inner = b.percent(20) ? outer : b.scalars.condition();
  Values first, second;
  for (int count = b.random.between(0, 3); count > 0; --count) {
    Type type = b.percent(35) ? b.getI1Type() : b.scalars.pickElementType();
    for (Values *side : {&first, &second})
      side->push_back(type.isInteger(1) && b.percent(80)
                          ? b.scalars.constant(type, b.random.below(2))
                          : b.scalars.pick(type));
  }
  auto blend = [&](Values values, ValueRange others) {
    for (auto [value, other] : llvm::zip(values, others))
      if (b.percent(25))
        value = other;
    return values;
  };
  SmallVector<Type> types(ValueRange(first).getTypes());
  auto otherwise = [&] { return blend(second, first); };
  auto nested = [&] {
    if (!types.empty() && b.percent(30))
      return first;
    auto work = [&] { return emitBranch(b, first); };
    return blend(buildIf(b, inner, types, work, otherwise), first);
  };
  buildIf(b, outer, types, nested, otherwise);
}

/// A loop that does its work before its test, and nothing after it.
static void emitDoWhile(ProgramBuilder &b) {
  Value end = b.indices.disguise(b.random.between(0, 3));
  Values inits = b.flow.pickCarried(2);
  inits.push_back(b.scalars.index(0));
  SmallVector<Type> types(ValueRange(inits).getTypes());
  SmallVector<Location> places(types.size(), b.getLoc());
  auto loop = scf::WhileOp::create(b, types, inits);
  OpBuilder::InsertionGuard guard(b);
  Block *before = b.createBlock(&loop.getBefore(), {}, types, places);
  Value count = before->getArguments().back();
  b.ranges.assume(count, {0, 3});
  Values next = emitBranch(b, before->getArguments().drop_back());
  next.push_back(b.scalars.binary("addi", count, b.scalars.index(1)));
  Value test =
      arith::CmpIOp::create(b, arith::CmpIPredicate::slt, next.back(), end);
  b.setInsertionPoint(scf::ConditionOp::create(b, test, next));
  b.flow.observeUnused();
  Values same(
      b.createBlock(&loop.getAfter(), {}, types, places)->getArguments());
  if (same.size() == 3 && types[0] == types[1] && b.percent(30))
    std::swap(same[0], same[1]);
  scf::YieldOp::create(b, same);
}

void loopfuzz::addScfBranchStatements(Fuzzer &fuzzer) {
  fuzzer.construct(Feature::Branches)
      .in(families::scf)
      .richInFolders()
      .add(emitIf, 9, Statement::Nests)
      .add(emitAdjacentIfs, 3, Statement::Nests)
      .add(emitThinIfs, 4, Statement::Nests);
  fuzzer.construct(Feature::While).add(emitDoWhile, 2, Statement::Nests);
}
