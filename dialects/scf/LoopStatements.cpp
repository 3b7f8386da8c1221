// Loops, switches and scopes.

#include "dialects/scf/Parts.h"

#include "fuzzers/generator/Guards.h"
#include "fuzzers/generator/Kernels.h"
#include "fuzzers/generator/Statements.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace loopfuzz;

static Spans makeScfSpans(ProgramBuilder &b,
                          std::initializer_list<int> depths) {
  return b.loops.makeSpans(
      b.scope.countIterations() > 4 ? 1 : b.random.oneOf(depths),
      /*affine=*/false);
}

static void emitLoops(ProgramBuilder &b, ArrayRef<Span> spans,
                      function_ref<void(ValueRange)> prologue = {}) {
  b.loops.buildNest(LoopKind::Scf, spans, b.flow.pickCarried(3),
                    [&](ValueRange indices, ValueRange carried) {
                      if (prologue)
                        prologue(indices);
                      return emitBranch(b, carried);
                    });
}

static void emitScfFor(ProgramBuilder &b) {
  emitLoops(b, makeScfSpans(b, {1, 1, 1, 2, 2, 3}));
}

static void emitScaledLoop(ProgramBuilder &b) {
  SmallVector<Value> operands;
  do
    operands.push_back(
        b.percent(70)
            ? b.scalars.index(b.percent(70) ? b.random.between(1, 5)
                                            : b.scalars.pickNumber())
            : b.indices.dynamicIndex(b.percent(70) ? Interval{1, 4}
                                                   : indexArgumentRange));
  while (b.percent(40));
  auto body = [&](ValueRange indices, ValueRange carried) {
    Value value = indices[0];
    Values steps;
    for (Value operand : operands) {
      steps.push_back(value);
      Interval range = b.ranges.of(operand);
      if (range.getCount() == 1)
        operand = b.scalars.constant(value.getType(), range.lo);
      operand = b.scalars.convert(operand, value.getType());
      StringRef name = b.percent(50) ? "addi" : "muli";
      value = b.percent(75) ? b.scalars.binary(name, value, operand)
                            : b.scalars.binary(name, operand, value);
    }
    auto hidden = b.scope.hide(steps);
    Values next = emitBranch(b, carried);
    if (next.empty() || b.percent(50))
      b.flow.observeUnused();
    else if (isScalar(next[0].getType()))
      next[0] = b.scalars.combine(next[0], value);
    return next;
  };
  b.loops.buildNest(LoopKind::Scf, makeScfSpans(b, {1}), b.flow.pickCarried(2),
                    body);
}

/// The size of the tile that starts at `start`: the step, or what is left.
static Value emitTileSize(ProgramBuilder &b, const Span &span, Value start) {
  Exprs sizes = {b.indices.number(
                     span.step + (b.percent(15) ? b.random.between(-1, 1) : 0)),
                 span.upper[0] - b.indices.term(start)};
  bool isMin = b.percent(90);
  if (!isMin)
    sizes = {-sizes[0], -sizes[1]};
  b.random.shuffle(sizes);
  auto [map, operands] = b.indices.bind(sizes);
  if (!isMin)
    return b.indices.apply(
        -b.indices.term(affine::AffineMaxOp::create(b, map, operands)));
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

    span.upper = {
        b.indices.term(b.indices.extreme(span.upper, /*isMin=*/true))};
  }
  auto body = [&](ValueRange starts) {
    Spans tiles;
    for (auto [span, start] : llvm::zip(spans, starts))
      tiles.push_back({{b.indices.number(0)},
                       {b.indices.term(emitTileSize(b, span, start))}});
    if (b.percent(15))
      return emitBody(b);
    if (inner == LoopKind::Scf)
      return emitLoops(b, tiles);
    b.loops.buildReduction(inner, tiles,
                           b.sometimes(Feature::CarriedValues, 25),
                           [&] { emitBody(b); });
  };
  if (outer == LoopKind::Scf)
    return emitLoops(b, spans, body);
  b.loops.buildNest(outer, spans, body);
}

static void emitTiledLoop(ProgramBuilder &b) {
  emitTiles(b, b.percent(85) ? LoopKind::Scf : LoopKind::Forall, LoopKind::Scf);
}

static void emitTiledParallel(ProgramBuilder &b) {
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
    b.flow.observeUnused();
  }
}

static void emitSwitch(ProgramBuilder &b) {
  Values previous = b.flow.pickCarried(2);
  SmallVector<int64_t> cases;
  for (int count = b.random.oneOf({0, 1, 1, 2, 2, 3}); count > 0; --count)
    if (int64_t value = b.scalars.pickCase(); !llvm::is_contained(cases, value))
      cases.push_back(value);
  Value selector =
      b.percent(15)
          ? b.scalars.index(b.scalars.pickCase())
          : b.indices.materialize(b.indices.makeExpr(b.percent(30), false));
  if (b.percent(6))
    selector = b.scalars.binary("addi", selector,
                                b.scalars.index(b.scalars.pickCase()));
  auto choice = scf::IndexSwitchOp::create(b, TypeRange(ValueRange(previous)),
                                           selector, cases, cases.size());
  for (Region &region : choice->getRegions())
    region.emplaceBlock();
  fillRegions<scf::YieldOp>(b, choice, previous);
}

static void emitScope(ProgramBuilder &b) {
  Values previous = b.flow.pickCarried(2);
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
    emitMain<Feature::Slots>(b);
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
  Value lower = b.indices.extreme(span.lower, /*isMin=*/false);
  Value upper = b.indices.extreme(span.upper, /*isMin=*/true);
  Interval range{b.ranges.of(lower).lo,
                 std::max(b.ranges.of(lower).hi, b.ranges.of(upper).hi)};
  upper = b.scalars.convert(upper, type);
  Value step = b.percent(85)
                   ? b.scalars.constant(type, span.step)
                   : b.scalars.convert(b.indices.dynamicIndex({1, 3}), type);
  Values inits = b.flow.pickCarried(3);
  size_t counter = b.random.below(inits.size() + 1);
  inits.insert(inits.begin() + counter, b.scalars.convert(lower, type));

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
      b.scope.retire(loop.getResult(slot));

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
    test = b.scalars.binary("andi", test, b.scalars.condition());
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
  b.flow.observeUnused();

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
  next[counter] = b.percent(75) ? b.scalars.binary("addi", count, step)
                                : b.scalars.binary("addi", step, count);
  if (!canonical && b.percent(25))
    for (size_t slot = 0; slot < inits.size(); ++slot)
      if (slot != counter && b.percent(50))
        next[slot] = inits[slot];
  b.setInsertionPoint(scf::YieldOp::create(b, next));
  b.flow.observeUnused();
}

static void emitWhile(ProgramBuilder &b) { emitCounter(b, false); }

static void emitCountingWhile(ProgramBuilder &b) { emitCounter(b, true); }

static void emitScfParallel(ProgramBuilder &b) {
  b.loops.buildReduction(
      LoopKind::ScfParallel, makeScfSpans(b, {1, 1, 2, 2, 3, 4}),
      b.sometimes(Feature::CarriedValues, 50) ? 1 + b.percent(25) : 0,
      [&] { emitBody(b); });
}

static void emitSiblingParallel(ProgramBuilder &b) {
  // The loops must have the very same values as bounds.
  Spans spans = makeScfSpans(b, {1, 1, 2});
  for (Span &span : spans) {
    span.lower = {
        b.indices.term(b.indices.extreme(span.lower, /*isMin=*/false))};
    span.upper = {
        b.indices.term(b.indices.extreme(span.upper, /*isMin=*/true))};
  }
  // Passes take two arguments to alias, but not two allocations.
  SmallVector<int64_t> shape(spans.size(), b.profile.extent + 1);
  Values locals;
  if (b.percent(50) && b.scope.countIterations() == 1)
    for (int count = 0; count < 2; ++count) {
      locals.push_back(
          b.buffers.allocate(MemRefType::get(shape, b.elementType), false));
      b.buffers.initialize(locals.back());
    }
  Access written;
  Values writer;
  for (int count = b.random.oneOf({2, 2, 3}); count > 0; --count) {
    auto body = [&] {
      Values indices = getInductionVars(b.getBlock()->getParentOp());
      // The element that the same iteration of the last loop wrote.
      if (Access same = b.accesses.translate(written, writer, indices);
          same && b.percent(70)) {
        Value value = b.accesses.load(same);
        if (b.percent(60))
          return b.accesses.store(
              b.scalars.combine(value, b.scalars.pick(value.getType())), same);
      }
      auto focus = b.buffers.focusOn(locals.empty() ? b.buffers.getFocus()
                                                    : b.random.pick(locals));
      b.accesses.update(written = b.accesses.pick(/*forWriting=*/true));
      writer = indices;
      if (b.percent(15))
        emitStatement(b);
    };
    b.loops.buildReduction(LoopKind::ScfParallel, spans,
                           b.sometimes(Feature::CarriedValues, 35), body);
    if (b.percent(15))
      b.percent(60) ? emitMain<Feature::Arithmetic>(b) : emitStatement(b);
  }
  for (Value local : locals)
    emitUsesOf(b, local);
}

static void emitForall(ProgramBuilder &b) {
  if (b.sometimes(Feature::CarriedValues, 12))
    return emitMain<Feature::Tensors>(b);
  b.loops.buildNest(LoopKind::Forall, makeScfSpans(b, {1, 1, 2, 2, 3}),
                    [&](ValueRange) { emitBody(b); });
}

static void emitParallelKernels(ProgramBuilder &b) {
  buildKernelChain(b, LoopKind::ScfParallel, b.elementType);
}

/// The verifier keeps the cases in a hash set, which reserves the two ends of
/// their range for itself.
static bool hasReservedCase(Operation *op) {
  auto choice = dyn_cast<scf::IndexSwitchOp>(op);
  return choice && llvm::any_of(choice.getCases(), [](int64_t value) {
           return value >= INT64_MAX - 1 || value == INT64_MIN;
         });
}

void loopfuzz::addScfLoopStatements(Fuzzer &fuzzer) {
  fuzzer.avoid({"index-switch-verifier-asserts-on-largest-case", /*fixedIn=*/23,
                hasReservedCase});
  fuzzer.construct(Feature::ScfFor)
      .in(families::scf)
      .add(emitScfFor, 12, Statement::Nests);
  fuzzer.construct(Feature::ScaledLoops)
      .in(families::scf)
      .add(emitScaledLoop, 8, Statement::Nests);
  fuzzer.construct(Feature::TiledLoops)
      .in(families::scf)
      .add(emitTiledLoop, 8, Statement::Nests);
  fuzzer.construct(Feature::TiledParallel)
      .in(families::scf)
      .add(emitTiledParallel, 8, Statement::Nests);
  fuzzer.construct(Feature::Branches)
      .add(emitSwitch, 3, Statement::Nests)
      .add(emitScope, 3, Statement::Nests);
  fuzzer.construct(Feature::While)
      .in(families::scf)
      .add(emitWhile, 8, Statement::Nests);
  fuzzer.construct(Feature::CountingWhile)
      .in(families::scf)
      .add(emitCountingWhile, 8, Statement::Nests);
  fuzzer.construct(Feature::ScfParallel)
      .in(families::scf)
      .add(emitScfParallel, 10, Statement::Nests);
  fuzzer.construct(Feature::SiblingParallel)
      .in(families::scf)
      .add(emitSiblingParallel, 6, Statement::Nests)
      .add(emitParallelKernels, 2, Statement::Nests | Statement::Serial);
  fuzzer.construct(Feature::Forall)
      .in(families::scf)
      .add(emitForall, 10, Statement::Nests);
}
