// The loops and branches of the scf dialect.

#include "fuzzers/generator/Statements.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace loopfuzz;

static Spans makeScfSpans(ProgramBuilder &b,
                          std::initializer_list<int> depths) {
  return b.makeSpans(b.countIterations() > 4 ? 1 : b.random.oneOf(depths),
                     /*affine=*/false);
}

static void emitLoops(ProgramBuilder &b, ArrayRef<Span> spans,
                      function_ref<void(ValueRange)> prologue = {}) {
  b.buildNest(LoopKind::Scf, spans, b.pickCarried(3),
              [&](ValueRange indices, ValueRange carried) {
                if (prologue)
                  prologue(indices);
                return emitBranch(b, carried);
              });
}

void loopfuzz::emitScfFor(ProgramBuilder &b) {
  emitLoops(b, makeScfSpans(b, {1, 1, 1, 2, 2, 3}));
}

void loopfuzz::emitScaledLoop(ProgramBuilder &b) {
  SmallVector<Value> operands;
  do
    operands.push_back(
        b.percent(70)
            ? b.index(b.percent(70) ? b.random.between(1, 5) : b.pickNumber())
            : b.dynamicIndex(b.percent(70) ? Interval{1, 4}
                                           : indexArgumentRange));
  while (b.percent(40));
  auto body = [&](ValueRange indices, ValueRange carried) {
    Value value = indices[0];
    Values steps;
    for (Value operand : operands) {
      steps.push_back(value);
      Interval range = b.ranges.of(operand);
      if (range.getCount() == 1)
        operand = b.constant(value.getType(), range.lo);
      operand = b.convert(operand, value.getType());
      StringRef name = b.percent(50) ? "addi" : "muli";
      value = b.percent(75) ? b.binary(name, value, operand)
                            : b.binary(name, operand, value);
    }
    auto hidden = b.hide(steps);
    Values next = emitBranch(b, carried);
    if (next.empty() || b.percent(50))
      b.observeUnused();
    else if (isScalar(next[0].getType()))
      next[0] = b.combine(next[0], value);
    return next;
  };
  b.buildNest(LoopKind::Scf, makeScfSpans(b, {1}), b.pickCarried(2), body);
}

/// The size of the tile that starts at `start`: the step, or what is left.
static Value emitTileSize(ProgramBuilder &b, const Span &span, Value start) {
  Exprs sizes = {
      b.number(span.step + (b.percent(15) ? b.random.between(-1, 1) : 0)),
      span.upper[0] - b.term(start)};
  bool isMin = b.percent(90);
  if (!isMin)
    sizes = {-sizes[0], -sizes[1]};
  b.random.shuffle(sizes);
  auto [map, operands] = b.bind(sizes);
  if (!isMin)
    return b.apply(-b.term(affine::AffineMaxOp::create(b, map, operands)));
  Value size = affine::AffineMinOp::create(b, map, operands);
  b.ranges.assume(size, {0, span.step + 1});
  return size;
}

static void emitTiles(ProgramBuilder &b, LoopKind outer, LoopKind inner) {
  Spans spans = makeScfSpans(b, {1, 1, 2});
  for (Span &span : spans) {
    span.step = b.random.between(2, 4);
    // With whole tiles only, the size of a tile is a constant in disguise.
    if (span.lower.size() == 1 && b.percent(40))
      span.upper = {span.lower[0] + span.step * b.random.between(1, 2)};

    span.upper = {b.term(b.extreme(span.upper, /*isMin=*/true))};
  }
  auto body = [&](ValueRange starts) {
    Spans tiles;
    for (auto [span, start] : llvm::zip(spans, starts))
      tiles.push_back({{b.number(0)}, {b.term(emitTileSize(b, span, start))}});
    if (b.percent(15))
      return emitBody(b);
    if (inner == LoopKind::Scf)
      return emitLoops(b, tiles);
    b.buildReduction(inner, tiles, b.sometimes(Feature::CarriedValues, 25),
                     [&] { emitBody(b); });
  };
  if (outer == LoopKind::Scf)
    return emitLoops(b, spans, body);
  b.buildNest(outer, spans, body);
}

void loopfuzz::emitTiledLoop(ProgramBuilder &b) {
  emitTiles(b, b.percent(85) ? LoopKind::Scf : LoopKind::Forall, LoopKind::Scf);
}

void loopfuzz::emitTiledParallel(ProgramBuilder &b) {
  emitTiles(b, b.percent(60) ? LoopKind::ScfParallel : LoopKind::Scf,
            LoopKind::ScfParallel);
}

/// Fills each region that has a block, and ends it with `Yield`.
template <typename Yield>
static void fillRegions(ProgramBuilder &b, Operation *op, ValueRange previous) {
  OpBuilder::InsertionGuard guard(b);
  for (Region &region : op->getRegions()) {
    if (region.empty())
      continue;
    b.setInsertionPointToEnd(&region.front());
    Values results = emitBranch(b, previous);
    b.setInsertionPoint(Yield::create(b, results));
    b.observeUnused();
  }
}

void loopfuzz::emitSwitch(ProgramBuilder &b) {
  Values previous = b.pickCarried(2);
  SmallVector<int64_t> cases;
  for (int count = b.random.oneOf({0, 1, 1, 2, 2, 3}); count > 0; --count)
    if (int64_t value = b.pickCase(); !llvm::is_contained(cases, value))
      cases.push_back(value);
  Value selector = b.percent(15)
                       ? b.index(b.pickCase())
                       : b.materialize(b.makeExpr(b.percent(30), false));
  if (b.percent(6))
    selector = b.binary("addi", selector, b.index(b.pickCase()));
  auto choice = scf::IndexSwitchOp::create(b, TypeRange(ValueRange(previous)),
                                           selector, cases, cases.size());
  for (Region &region : choice->getRegions())
    region.emplaceBlock();
  fillRegions<scf::YieldOp>(b, choice, previous);
}

void loopfuzz::emitScope(ProgramBuilder &b) {
  Values previous = b.pickCarried(2);
  TypeRange types{ValueRange(previous)};
  if (b.percent(60)) {
    auto scope = scf::ExecuteRegionOp::create(b, types, b.percent(15));
    scope.getRegion().emplaceBlock();
    return fillRegions<scf::YieldOp>(b, scope, previous);
  }
  auto scope = memref::AllocaScopeOp::create(b, types);
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(&scope.getRegion().emplaceBlock());
  if (b.percent(60))
    emitSlot(b);
  fillRegions<memref::AllocaScopeReturnOp>(b, scope, previous);
}

static Block *addBlock(ProgramBuilder &b, Region &region, TypeRange types) {
  return b.createBlock(&region, {}, types,
                       SmallVector<Location>(types.size(), b.getLoc()));
}

/// A loop that counts. Only one in `canonical` form can be uplifted to scf.for.
static void emitCounter(ProgramBuilder &b, bool canonical) {
  using Predicate = arith::CmpIPredicate;
  Span span = makeScfSpans(b, {1})[0];
  Type type = b.sometimes(Feature::NarrowLoops, 60)
                  ? Type(b.getIntegerType(b.random.oneOf({8, 32, 64})))
                  : b.getIndexType();
  Value lower = b.extreme(span.lower, /*isMin=*/false);
  Value upper = b.extreme(span.upper, /*isMin=*/true);
  Interval range{b.ranges.of(lower).lo,
                 std::max(b.ranges.of(lower).hi, b.ranges.of(upper).hi)};
  upper = b.convert(upper, type);
  Value step = b.percent(85) ? b.constant(type, span.step)
                             : b.convert(b.dynamicIndex({1, 3}), type);
  Values inits = b.pickCarried(3);
  size_t counter = b.random.below(inits.size() + 1);
  inits.insert(inits.begin() + counter, b.convert(lower, type));

  // The condition forwards the carried values in some order, and maybe more.
  SmallVector<unsigned> order = b.random.order(inits.size(), 40);
  while (!canonical && b.percent(35))
    order.push_back(b.random.below(inits.size()));
  SmallVector<Type> forwardedTypes;
  for (unsigned position : order)
    forwardedTypes.push_back(inits[position].getType());
  bool forwardsTest = !canonical && b.percent(20);
  if (forwardsTest)
    forwardedTypes.push_back(b.getI1Type());
  auto loop = scf::WhileOp::create(b, forwardedTypes, inits);

  // Most loops are run for their work, not for the count that they end on.
  for (size_t slot = 0; slot < order.size(); ++slot)
    if (order[slot] == counter && b.percent(80))
      b.hidden.push_back(loop.getResult(slot));

  OpBuilder::InsertionGuard guard(b);
  Block *before = addBlock(b, loop.getBefore(), ValueRange(inits).getTypes());
  Values state(before->getArguments());
  if (!canonical && b.percent(50))
    state = emitBranch(b, state);
  Value count = state[counter] = before->getArgument(counter);
  Value test = b.percent(70)
                   ? arith::CmpIOp::create(b, Predicate::slt, count, upper)
               : b.percent(canonical ? 90 : 50)
                   ? arith::CmpIOp::create(b, Predicate::sgt, upper, count)
                   : arith::CmpIOp::create(b, Predicate::sle, count, upper);
  if (!canonical && b.percent(20))
    test = b.binary("andi", test, b.condition());
  Values forwarded;
  for (unsigned position : order)
    forwarded.push_back(state[position]);
  // Work that the test guards could as well stand in the loop's body.
  if (!canonical && b.percent(20)) {
    Values before = forwarded;
    auto work = [&] {
      Values next = emitBranch(b, before);
      for (auto [value, position] : llvm::zip(next, order))
        if (position == counter)
          value = count;
      return next;
    };
    Values results = buildIf(b, test, ValueRange(before).getTypes(), work,
                             [&] { return before; });
    for (auto [value, result] : llvm::zip(forwarded, results))
      if (b.percent(70))
        value = result;
  }
  if (!canonical && order.size() > inits.size() && b.percent(40))
    forwarded[order.size() - 1] = inits[order.back()];
  if (forwardsTest)
    forwarded.push_back(test);
  b.setInsertionPoint(scf::ConditionOp::create(b, test, forwarded));
  b.observeUnused();

  Block *after = addBlock(b, loop.getAfter(), forwardedTypes);
  for (size_t slot = 0; slot < inits.size(); ++slot)
    state[order[slot]] = after->getArgument(slot);
  count = state[counter];
  b.ranges.assume(count, range);
  if (!canonical && b.percent(20))
    arith::CmpIOp::create(
        b, b.random.oneOf({Predicate::slt, Predicate::sge, Predicate::sle}),
        count, upper);
  Values next = emitBranch(b, state);
  next[counter] = b.percent(75) ? b.binary("addi", count, step)
                                : b.binary("addi", step, count);
  if (!canonical && b.percent(25))
    for (size_t slot = 0; slot < inits.size(); ++slot)
      if (slot != counter && b.percent(50))
        next[slot] = inits[slot];
  b.setInsertionPoint(scf::YieldOp::create(b, next));
  b.observeUnused();
}

void loopfuzz::emitWhile(ProgramBuilder &b) { emitCounter(b, false); }

void loopfuzz::emitCountingWhile(ProgramBuilder &b) { emitCounter(b, true); }

void loopfuzz::emitScfParallel(ProgramBuilder &b) {
  b.buildReduction(LoopKind::ScfParallel, makeScfSpans(b, {1, 1, 2, 2, 3, 4}),
                   b.sometimes(Feature::CarriedValues, 50) ? 1 + b.percent(25)
                                                           : 0,
                   [&] { emitBody(b); });
}

void loopfuzz::emitSiblingParallel(ProgramBuilder &b) {
  // The loops must have the very same values as bounds.
  Spans spans = makeScfSpans(b, {1, 1, 2});
  for (Span &span : spans) {
    span.lower = {b.term(b.extreme(span.lower, /*isMin=*/false))};
    span.upper = {b.term(b.extreme(span.upper, /*isMin=*/true))};
  }
  // Passes take two arguments to alias, but not two allocations.
  SmallVector<int64_t> shape(spans.size(), b.profile.extent + 1);
  Values locals;
  if (b.percent(50) && b.countIterations() == 1)
    for (int count = 0; count < 2; ++count) {
      locals.push_back(
          b.allocate(MemRefType::get(shape, b.elementType), false));
      b.initialize(locals.back());
    }
  Access written;
  Values writer;
  for (int count = b.random.oneOf({2, 2, 3}); count > 0; --count) {
    auto body = [&] {
      Values indices = getInductionVars(b.getBlock()->getParentOp());
      // The element that the same iteration of the last loop wrote.
      if (Access same = b.translate(written, writer, indices);
          same && b.percent(70)) {
        Value value = b.load(same);
        if (b.percent(60))
          return b.store(b.combine(value, b.scalar(value.getType())), same);
      }
      llvm::SaveAndRestore focus(
          b.focus, locals.empty() ? b.focus : b.random.pick(locals));
      b.update(written = b.pickAccess(/*forWriting=*/true));
      writer = indices;
      if (b.percent(15))
        emitStatement(b);
    };
    b.buildReduction(LoopKind::ScfParallel, spans,
                     b.sometimes(Feature::CarriedValues, 35), body);
    if (b.percent(15))
      b.percent(60) ? emitArithmetic(b) : emitStatement(b);
  }
  for (Value local : locals)
    emitUsesOf(b, local);
}

void loopfuzz::emitForall(ProgramBuilder &b) {
  if (b.sometimes(Feature::CarriedValues, 12))
    return emitTensorLoop(b);
  b.buildNest(LoopKind::Forall, makeScfSpans(b, {1, 1, 2, 2, 3}),
              [&](ValueRange) { emitBody(b); });
}
