// Affine loops and conditions, and the idioms that affine passes look for.

#include "dialects/affine/Parts.h"

#include "fuzzers/generator/Kernels.h"
#include "fuzzers/generator/Statements.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace loopfuzz;

static void emitReductionNest(ProgramBuilder &b);

static void emitNest(ProgramBuilder &b, LoopKind kind, ArrayRef<Span> spans,
                     ValueRange inits, function_ref<void()> body) {
  b.loops.buildNest(kind, spans, inits, [&](ValueRange, ValueRange carried) {
    body();
    return b.flow.advance(carried);
  });
}

/// The values that a nest carries; idioms have them less often than plain
/// loops.
static Values pickFewCarried(ProgramBuilder &b) {
  return b.percent(35) ? b.flow.pickCarried(2) : Values();
}

static Spans makeNestSpans(ProgramBuilder &b) {
  return b.loops.makeSpans(
      b.scope.countIterations() > 4 ? 1 : b.random.oneOf({1, 2, 2, 2, 3}),
      /*affine=*/true);
}

static void emitAffineFor(ProgramBuilder &b) {
  Values inits = b.flow.pickCarried(3);
  emitNest(b, LoopKind::Affine, b.loops.makeSpans(1, /*affine=*/true), inits,
           [&] {
             if (b.percent(inits.empty() ? 97 : 60))
               emitBody(b);
           });
}

static void emitAffineIf(ProgramBuilder &b) {
  Values previous = b.flow.pickCarried(2);
  auto [set, operands] = b.indices.makeAffineCondition();
  auto branch =
      affine::AffineIfOp::create(b, ValueRange(previous).getTypes(), set,
                                 operands, !previous.empty() || b.percent(35));
  OpBuilder::InsertionGuard guard(b);
  for (Region &region : branch->getRegions()) {
    if (region.empty())
      continue;
    b.setInsertionPointToStart(&region.front());
    Values results = emitBranch(b, previous);
    if (!results.empty())
      b.setInsertionPoint(affine::AffineYieldOp::create(b, results));
    b.flow.observeUnused();
  }
}

static void emitAffineParallel(ProgramBuilder &b) {
  b.loops.buildReduction(
      LoopKind::AffineParallel, makeNestSpans(b),
      b.sometimes(Feature::CarriedValues, 60) ? 1 + b.percent(25) : 0,
      [&] { emitBody(b); });
}

/// Writes one buffer from its own neighbouring elements.
static void updateInPlace(ProgramBuilder &b) {
  Access target = b.accesses.pick(/*forWriting=*/true);
  auto focus =
      b.buffers.focusOn(b.percent(70) ? target.buffer : b.buffers.getFocus());
  b.accesses.update(target);
}

static void emitStencilNest(ProgramBuilder &b) {
  emitNest(b, LoopKind::Affine, makeNestSpans(b), pickFewCarried(b), [&] {
    updateInPlace(b);
    if (b.percent(35))
      emitStatement(b);
  });
}

static void emitImperfectNest(ProgramBuilder &b) {
  Spans spans = b.loops.makeSpans(2, /*affine=*/true);
  emitNest(b, LoopKind::Affine, spans[0], pickFewCarried(b), [&] {
    do {
      if (b.percent(50))
        emitUpdate(b);
      emitNest(b, LoopKind::Affine,
               b.percent(50) ? spans[1]
                             : b.loops.makeSpans(1, /*affine=*/true)[0],
               b.flow.pickCarried(2), [&] { updateInPlace(b); });
    } while (b.remainingOps > 0 && b.percent(35));
  });
}

/// A perfect nest in which only the deeper loops carry values.
static void emitPartlyCarryingNest(ProgramBuilder &b) {
  bool isAffine = b.loops.prefersAffine();
  LoopKind kind = isAffine ? LoopKind::Affine : LoopKind::Scf;
  Spans spans = b.loops.makeSpans(
      b.scope.countIterations() > 4 ? 2 : b.random.between(2, 4), isAffine);
  Values inits = {b.scalars.pick(b.elementType)};
  if (b.percent(25))
    inits.push_back(b.scalars.pick(b.scalars.pickElementType()));
  size_t outer = b.random.between(1, spans.size() - 1);
  b.loops.buildNest(kind, ArrayRef(spans).take_front(outer), [&](ValueRange) {
    auto body = [&](ValueRange, ValueRange carried) {
      if (Access target = b.accesses.pick(/*forWriting=*/true))
        b.accesses.store(b.scalars.combine(b.accesses.load(target), carried[0]),
                         target);
      return b.flow.advance(carried);
    };
    Operation *inner =
        b.loops.buildNest(kind, ArrayRef(spans).drop_front(outer), inits, body);
    if (b.percent(70))
      b.scope.retire(inner->getResults());
  });
}

/// A nest that only reduces what it reads, and in an order that may change.
static void emitReducingNest(ProgramBuilder &b, LoopKind kind,
                             ArrayRef<Span> spans) {
  Values inits;
  do
    inits.push_back(b.scalars.pick(b.scalars.pickElementType()));
  while (inits.size() < 3 && b.percent(20));
  b.loops.buildNest(kind, spans, inits, [&](ValueRange, ValueRange carried) {
    // The carried values have one use each: nothing else may pick them up.
    auto hidden = b.scope.hide(carried);
    if (b.percent(30))
      emitUpdate(b);
    Values next;
    for (Value sum : carried) {
      Value part = b.scalars.compute(sum.getType());
      arith::AtomicRMWKind how = b.scalars.pickReduction(sum.getType());
      next.push_back(b.percent(70) ? b.scalars.reduce(how, sum, part)
                                   : b.scalars.reduce(how, part, sum));
      // Two steps, of one kind or of two, or a step that is no reduction.
      if (b.percent(10))
        next.back() = b.percent(60)
                          ? b.scalars.reduce(how, next.back(),
                                             b.scalars.compute(sum.getType()))
                          : b.scalars.combine(next.back(), part);
    }
    return next;
  });
}

static void emitIndependentNest(ProgramBuilder &b) {
  Spans spans = makeNestSpans(b);
  if (b.profile.nestDepth > spans.size() && b.scope.countIterations() == 1)
    spans = b.loops.makeSpans(b.profile.nestDepth, /*affine=*/true);
  if (b.sometimes(Feature::CarriedValues, b.has(Feature::Reductions) ? 50 : 20))
    return emitReducingNest(b, LoopKind::Independent, spans);
  b.loops.buildNest(LoopKind::Independent, spans, [&](ValueRange) {
    if (b.profile.nestDepth > 0 && b.scope.countIterations() <= 16 &&
        b.percent(30))
      b.random.oneOf({emitAffineFor, emitAffineIf, emitReductionNest})(b);
    else if (b.percent(30))
      emitStatement(b);
    emitUpdate(b);
  });
}

static void emitReductionNest(ProgramBuilder &b) {
  Spans spans = makeNestSpans(b);
  size_t outer = b.random.below(spans.size());
  b.loops.buildNest(
      LoopKind::Affine, ArrayRef(spans).take_front(outer), [&](ValueRange) {
        ArrayRef<Span> inner = ArrayRef(spans).drop_front(outer);
        if (b.percent(75) || b.scope.mustLead())
          return emitReducingNest(b, LoopKind::Affine, inner);
        // The sum is kept in memory.
        Access sum = b.accesses.pick(/*forWriting=*/true);
        if (sum)
          b.loops.buildNest(LoopKind::Affine, inner,
                            [&](ValueRange) { b.accesses.update(sum); });
      });
}

/// Mostly the same spans again; else with an end moved, or others altogether.
static Spans varySpans(ProgramBuilder &b, Spans spans) {
  if (b.percent(8))
    return makeNestSpans(b);
  if (b.percent(8))
    b.random.shuffle(spans);
  if (b.percent(18)) {
    Span &span = spans[b.random.below(spans.size())];
    if (b.percent(50))
      span.lower[0] = span.lower[0] + 1;
    else
      span.upper[0] = span.upper[0] - 1;
  }
  return spans;
}

/// The range of the values that a span runs through, if that is small.
static Interval rangeOfSpan(ProgramBuilder &b, const Span &span) {
  Interval range;
  for (AffineExpr bound : span.lower)
    range.lo = std::max(range.lo, b.indices.rangeOf(bound).lo);
  for (AffineExpr bound : span.upper)
    range.hi = std::min(range.hi, b.indices.rangeOf(bound).hi - 1);
  range.hi = std::max(range.lo, range.hi);
  return range.getCount() <= 16 ? range : Interval{0, 0};
}

/// Reads what the same iteration of an earlier nest accessed, or else another
/// element of that buffer.
static void loadAgain(ProgramBuilder &b, const Access &earlier,
                      ValueRange earlierIndices) {
  Access element =
      b.accesses.translate(earlier, earlierIndices, b.scope.getLoopIndices());
  if (!element || b.percent(25))
    element = b.accesses.find(earlier.buffer, /*forWriting=*/false);
  if (element)
    b.accesses.load(element);
}

static void emitProducerAndConsumers(ProgramBuilder &b) {
  Spans spans = makeNestSpans(b);
  bool isLocal = b.percent(55) && !b.scope.mustLead();
  SmallVector<int64_t> shape;
  for (const Span &span : spans)
    shape.push_back(rangeOfSpan(b, span).getCount() +
                    (isLocal ? 0 : b.random.between(0, 2)));
  auto type = MemRefType::get(shape, b.scalars.pickElementType());
  Value buffer =
      isLocal ? b.buffers.allocate(type, b.percent(15)) : b.buffers.add(type);
  if (!buffer)
    return;
  // No loop with results is fused as a producer or a consumer.
  auto pickInits = [&] { return b.percent(25) ? pickFewCarried(b) : Values(); };
  Access element;
  Values indices;
  emitNest(b, LoopKind::Affine, spans, pickInits(), [&] {
    element = b.accesses.find(buffer, /*forWriting=*/true);
    indices = b.scope.getLoopIndices();
    if (!isLocal && b.percent(40))
      return b.accesses.update(element);
    // Each element is written, and nothing reads it before that.
    for (auto [subscript, size, loopIndex] :
         llvm::zip(llvm::reverse(element.subscripts), llvm::reverse(shape),
                   llvm::reverse(indices)))
      if (AffineExpr exact = b.indices.fit(b.indices.term(loopIndex), size))
        subscript = exact;
    auto hidden = b.scope.hide(buffer);
    if (element)
      b.accesses.store(b.scalars.compute(element.getType()), element);
    if (b.percent(20))
      emitStatement(b);
  });
  do {
    if (b.percent(20))
      emitStatement(b);
    emitNest(b, LoopKind::Affine, varySpans(b, spans), pickInits(), [&] {
      do
        loadAgain(b, element, indices);
      while (b.percent(25));
      auto hidden = b.scope.hide(buffer, 75);
      b.percent(80) ? emitUpdate(b) : emitBody(b);
    });
  } while (b.remainingOps > 0 && b.percent(35));
  if (buffer.getDefiningOp<memref::AllocOp>() && b.percent(50))
    memref::DeallocOp::create(b, buffer);
}

static void emitSiblingNests(ProgramBuilder &b) {
  Spans spans = makeNestSpans(b);
  Access shared;
  Values indices;
  for (int count = b.random.oneOf({2, 2, 3}); count > 0; --count) {
    auto body = [&] {
      if (!shared || !b.scope.contains(shared.buffer)) {
        shared = b.accesses.pick(/*forWriting=*/false);
        indices = b.scope.getLoopIndices();
      }
      loadAgain(b, shared, indices);
      // Siblings are fused only if they share nothing but what they read.
      auto hidden = b.scope.hide(b.scope.findValues([](Value value) {
        return isa<MemRefType>(value.getType());
      }),
                                 70);
      if (b.getBlock()->getNumArguments() == 1 || b.percent(40))
        emitUpdate(b);
    };
    emitNest(b, LoopKind::Affine, varySpans(b, spans),
             b.percent(50) ? b.flow.pickCarried(1) : Values(), body);
  }
}

static void emitLoopWithInvariants(ProgramBuilder &b) {
  bool isAffine = b.has(Feature::ScfFor) || b.has(Feature::While)
                      ? b.percent(30)
                      : b.percent(85);
  emitNest(b, isAffine ? LoopKind::Affine : LoopKind::Scf,
           b.loops.makeSpans(b.random.oneOf({1, 1, 2}), isAffine),
           pickFewCarried(b), [&] {
             do {
               // What cannot see the loop's arguments does not depend on them.
               auto hidden = b.scope.hide(b.getBlock()->getArguments(), 70);
               b.random.oneOf({emitStatement, emitStatement, emitUpdate,
                               emitLoad, emitMain<Feature::Arithmetic>,
                               emitAffineIf})(b);
             } while (b.remainingOps > 0 && b.percent(60));
           });
}

static void emitDisguisedNest(ProgramBuilder &b) {
  auto hides = b.indices.hideAffine();
  emitNest(b, LoopKind::Affine, makeNestSpans(b), pickFewCarried(b), [&] {
    if (b.percent(25))
      emitMain<Feature::Branches>(b);
    emitBody(b);
  });
}

static void emitDmaLoop(ProgramBuilder &b) {
  int64_t tiles = b.random.between(b.has(Feature::EmptyThings) ? 0 : 1, 4);
  int64_t size = b.random.between(1, 3), step = b.percent(50) ? size : 1;
  Value slow = b.buffers.add(MemRefType::get(tiles * size + 1, b.elementType));
  if (!slow)
    return;
  Value fast, tag;
  auto allocate = [&] {
    fast = b.buffers.allocate(MemRefType::get(size, b.elementType, AffineMap(),
                                              b.getI64IntegerAttr(1)),
                              /*onStack=*/false);
    tag = memref::AllocOp::create(b, MemRefType::get(1, b.getI32Type()));
  };
  bool isPlain = b.sometimes(Feature::MixedAccess, 30);
  auto transfer = [&](const Access &from, const Access &to) {
    Value count = b.scalars.index(size), zero = b.scalars.index(0);
    Value stride = b.percent(15) ? count : Value();
    if (isPlain) {
      memref::DmaStartOp::create(
          b, from.buffer, b.indices.materialize(from.subscripts), to.buffer,
          b.indices.materialize(to.subscripts), count, tag, zero, stride,
          stride);
      memref::DmaWaitOp::create(b, tag, zero, count);
      return;
    }
    BoundMap source = b.indices.bind(from.subscripts),
             target = b.indices.bind(to.subscripts);
    BoundMap slot = b.indices.bind(b.percent(50) ? b.indices.number(0)
                                                 : b.indices.term(zero));
    affine::AffineDmaStartOp::create(
        b, from.buffer, source.map, source.operands, to.buffer, target.map,
        target.operands, tag, slot.map, slot.operands, count, stride, stride);
    affine::AffineDmaWaitOp::create(b, tag, slot.map, slot.operands, count);
  };

  bool allocatesInside = b.percent(20) || b.scope.mustLead();
  if (!allocatesInside)
    allocate();
  int64_t start = b.percent(25) ? b.random.between(-2, 3) : 0;
  Span span{{b.indices.number(start)},
            {b.indices.number(start + tiles * step)},
            step};
  if (b.sometimes(Feature::DynamicBounds, 20))
    span.upper.push_back(
        b.indices.term(b.indices.dynamicIndex(indexArgumentRange)));
  b.loops.buildNest(
      LoopKind::Affine, span, pickFewCarried(b),
      [&](ValueRange indices, ValueRange carried) {
        if (allocatesInside)
          allocate();
        AffineExpr offset =
            (b.indices.term(indices[0]) - start) * (size / step);
        Access far{slow, {offset}}, near{fast, {b.indices.number(0)}};
        transfer(far, near);
        b.loops.buildNest(LoopKind::Affine, b.loops.upTo(size),
                          [&](ValueRange) {
                            if (Access element = b.accesses.find(fast, false))
                              b.accesses.load(element);
                            emitUpdate(b);
                          });
        if (b.percent(25))
          transfer(near, far);
        return b.flow.advance(carried);
      });
  if (!allocatesInside)
    for (Value buffer : {tag, fast})
      memref::DeallocOp::create(b, buffer);
}

static void emitKernels(ProgramBuilder &b) {
  Type element = b.elementType;
  if (b.percent(b.has(Feature::Vectors) ? 50 : 3))
    element = VectorType::get(b.random.between(1, 3), element);
  buildKernelChain(b, LoopKind::Affine, element);
}

void loopfuzz::addAffineLoopStatements(Fuzzer &fuzzer) {
  fuzzer.construct(Feature::Vectors)
      .add(emitKernels, 1, Statement::Nests | Statement::Serial);
  fuzzer.construct(Feature::AffineFor)
      .in(families::affine)
      .affine()
      .add(emitAffineFor, 12, Statement::Nests);
  fuzzer.construct(Feature::AffineIf)
      .in(families::affine)
      .affine()
      .add(emitAffineIf, 12, Statement::Nests);
  fuzzer.construct(Feature::AffineParallel)
      .in(families::affine)
      .affine()
      .add(emitAffineParallel, 10, Statement::Nests);
  fuzzer.construct(Feature::AffineNests)
      .in(families::affine)
      .affine()
      .add(emitStencilNest, 7, Statement::Nests)
      .add(emitImperfectNest, 3, Statement::Nests)
      .add(emitPartlyCarryingNest, 2, Statement::Nests);
  fuzzer.construct(Feature::IndependentNests)
      .in(families::affine)
      .affine()
      .add(emitIndependentNest, 8, Statement::Nests);
  fuzzer.construct(Feature::Fusable)
      .in(families::affine)
      .affine()
      .add(emitProducerAndConsumers, 6, Statement::Nests | Statement::Serial)
      .add(emitSiblingNests, 3, Statement::Nests | Statement::Serial);
  fuzzer.construct(Feature::Kernels)
      .in(families::affine)
      .affine()
      .add(emitKernels, 8, Statement::Nests | Statement::Serial);
  fuzzer.construct(Feature::Reductions)
      .in(families::affine)
      .affine()
      .add(emitReductionNest, 8, Statement::Nests);
  fuzzer.construct(Feature::Invariants)
      .in(families::affine)
      .affine()
      .add(emitLoopWithInvariants, 8, Statement::Nests);
  fuzzer.construct(Feature::Raisable)
      .affine()
      .add(emitDisguisedNest, 8, Statement::Nests);
  fuzzer.construct(Feature::Dma)
      .affine()
      .add(emitDmaLoop, 5, Statement::Nests | Statement::Serial);
  fuzzer.construct(Feature::ScfFor)
      .add(emitPartlyCarryingNest, 1, Statement::Nests);
}
