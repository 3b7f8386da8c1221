// Branches that stand in a relation to each other, and code that never runs.

#include "fuzzers/generator/Statements.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace loopfuzz;

Values loopfuzz::buildIf(ProgramBuilder &b, Value test, TypeRange types,
                         function_ref<Values()> thenBody,
                         function_ref<Values()> elseBody) {
  auto branch =
      scf::IfOp::create(b, types, test, /*addThenBlock=*/true,
                        /*addElseBlock=*/!types.empty() || b.percent(40));
  OpBuilder::InsertionGuard guard(b);
  for (Region &region : branch->getRegions()) {
    if (region.empty())
      continue;
    b.setInsertionPointToEnd(&region.front());
    Values results = region.getRegionNumber() == 0 ? thenBody() : elseBody();
    b.setInsertionPoint(scf::YieldOp::create(b, results));
    b.observeUnused();
  }
  return branch.getResults();
}

static Values buildAnyIf(ProgramBuilder &b, Value test, ValueRange previous) {
  auto body = [&] { return emitBranch(b, previous); };
  return buildIf(b, test, previous.getTypes(), body, body);
}

void loopfuzz::emitIf(ProgramBuilder &b) {
  Values previous = b.pickCarried(3);
  buildAnyIf(b, b.condition(), previous);
}

/// One branch after another, on the same condition or on its negation.
void loopfuzz::emitAdjacentIfs(ProgramBuilder &b) {
  Values state = b.pickCarried(2);
  Value test = b.condition();
  Value tests[] = {test, b.binary("xori", test, b.constant(test.getType(), 1))};
  auto hidden = b.hide(tests[1]);
  for (int count = b.random.oneOf({2, 2, 3}); count > 0; --count) {
    Values results = buildAnyIf(b, tests[b.percent(35)], state);
    if (b.percent(60))
      state = results;
  }
}

/// A branch that holds only another, or nothing, and yields what was at hand.
void loopfuzz::emitThinIfs(ProgramBuilder &b) {
  Value outer = b.condition();
  Value inner = b.percent(20) ? outer : b.condition();
  Values first, second;
  for (int count = b.random.between(0, 3); count > 0; --count) {
    Type type = b.percent(35) ? b.getI1Type() : b.pickElementType();
    for (Values *side : {&first, &second})
      side->push_back(type.isInteger(1) && b.percent(80)
                          ? b.constant(type, b.random.below(2))
                          : b.scalar(type));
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
void loopfuzz::emitDoWhile(ProgramBuilder &b) {
  Value end = b.disguise(b.random.between(0, 3));
  Values inits = b.pickCarried(2);
  inits.push_back(b.index(0));
  SmallVector<Type> types(ValueRange(inits).getTypes());
  SmallVector<Location> places(types.size(), b.getLoc());
  auto loop = scf::WhileOp::create(b, types, inits);
  OpBuilder::InsertionGuard guard(b);
  Block *before = b.createBlock(&loop.getBefore(), {}, types, places);
  Value count = before->getArguments().back();
  b.ranges.assume(count, {0, 3});
  Values next = emitBranch(b, before->getArguments().drop_back());
  next.push_back(b.binary("addi", count, b.index(1)));
  Value test =
      arith::CmpIOp::create(b, arith::CmpIPredicate::slt, next.back(), end);
  b.setInsertionPoint(scf::ConditionOp::create(b, test, next));
  b.observeUnused();
  Values same(
      b.createBlock(&loop.getAfter(), {}, types, places)->getArguments());
  if (same.size() == 3 && types[0] == types[1] && b.percent(30))
    std::swap(same[0], same[1]);
  scf::YieldOp::create(b, same);
}

Value loopfuzz::makeNever(ProgramBuilder &b) {
  if (b.percent(30))
    return b.constant(b.getI1Type(), 0);
  Value small = b.dynamicIndex(indexArgumentRange);
  return arith::CmpIOp::create(b, arith::CmpIPredicate::sgt, small,
                               b.index(1000));
}

/// Puts `body` behind a guard that never holds, or into a loop without trips.
static void buildUnreached(ProgramBuilder &b, function_ref<void()> body) {
  if (b.percent(25)) {
    b.buildNest(
        b.prefersAffine() ? LoopKind::Affine : LoopKind::Scf,
        Span{{b.term(b.dynamicIndex(indexArgumentRange))}, {b.number(0)}},
        [&](ValueRange) { body(); });
    return;
  }
  buildIf(
      b, makeNever(b), {},
      [&] {
        body();
        return Values();
      },
      [] { return Values(); });
}

/// Accesses an element, or asks for a dimension, just outside the buffer.
static void strayFrom(ProgramBuilder &b, Access access) {
  if (!access || access.subscripts.empty())
    return;
  int64_t rank = access.subscripts.size(), dim = b.random.below(rank);
  int64_t extent = b.ranges.extentOf(access.buffer, dim).hi;
  if (b.percent(12)) {
    memref::DimOp::create(b, access.buffer,
                          b.index(b.random.oneOf<int64_t>({-1, rank})));
    return;
  }
  access.subscripts[dim] =
      b.number(b.random.oneOf<int64_t>({-1, extent, extent, extent + 1, 100}));
  if (b.percent(50))
    b.load(access);
  else
    b.store(b.scalar(access.getType()), access);
}

void loopfuzz::emitGuardedStray(ProgramBuilder &b, Value buffer) {
  buildUnreached(
      b, [&] { strayFrom(b, b.findAccess(buffer, /*forWriting=*/true)); });
}

static void emitFault(ProgramBuilder &b) {
  Value bad = b.index(b.random.oneOf({0, 0, 0, -1, -2}));
  Value operand = b.percent(50) ? b.index(b.pickNumber())
                                : b.materialize(b.pickTerm(/*affine=*/false));
  switch (b.random.below(7)) {
  case 0:
    b.binary(b.random.oneOf({"divsi", "divui", "remsi", "remui", "floordivsi",
                             "ceildivsi", "ceildivui"}),
             operand, bad);
    break;
  case 1:
    b.apply(getAffineBinaryOpExpr(
        b.random.oneOf({AffineExprKind::FloorDiv, AffineExprKind::CeilDiv,
                        AffineExprKind::Mod}),
        b.term(operand), b.term(bad)));
    break;
  case 2:
    affine::AffineDelinearizeIndexOp::create(b, operand, ValueRange(bad),
                                             ShapedType::kDynamic,
                                             /*hasOuterBound=*/false);
    break;
  case 3: {
    auto loop = scf::ForOp::create(b, b.index(0), operand, bad);
    OpBuilder::InsertionGuard inLoop(b);
    b.setInsertionPointToStart(loop.getBody());
    emitUpdate(b);
    break;
  }
  case 4: {
    // A negative size, which only folding brings into a type.
    Value buffer = memref::AllocOp::create(
        b, MemRefType::get(ShapedType::kDynamic, b.elementType), bad);
    OpFoldResult one = b.getIndexAttr(1);
    Value view =
        memref::SubViewOp::create(b, buffer, ArrayRef<OpFoldResult>(operand),
                                  ArrayRef<OpFoldResult>(bad), ArrayRef(one));
    b.load({view, {b.number(0)}});
    if (b.percent(40))
      cf::AssertOp::create(b, b.condition(), "unreached");
    break;
  }
  default:
    strayFrom(b, b.pickAccess(/*forWriting=*/true));
  }
}

void loopfuzz::emitGuardedFault(ProgramBuilder &b) {
  buildUnreached(b, [&] { emitFault(b); });
}
