// Affine loops and conditions, and the idioms that affine passes look for.

#include "fuzzers/generator/Statements.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace loopfuzz;

static void emitNest(ProgramBuilder &b, LoopKind kind, ArrayRef<Span> spans,
                     ValueRange inits, function_ref<void()> body) {
  b.buildNest(kind, spans, inits, [&](ValueRange, ValueRange carried) {
    body();
    return b.advance(carried);
  });
}

/// The values that a nest carries; idioms have them less often than plain
/// loops.
static Values pickFewCarried(ProgramBuilder &b) {
  return b.percent(35) ? b.pickCarried(2) : Values();
}

static Spans makeNestSpans(ProgramBuilder &b) {
  return b.makeSpans(b.countIterations() > 4 ? 1
                                             : b.random.oneOf({1, 2, 2, 2, 3}),
                     /*affine=*/true);
}

void loopfuzz::emitAffineFor(ProgramBuilder &b) {
  Values inits = b.pickCarried(3);
  emitNest(b, LoopKind::Affine, b.makeSpans(1, /*affine=*/true), inits, [&] {
    if (b.percent(inits.empty() ? 97 : 60))
      emitBody(b);
  });
}

void loopfuzz::emitAffineIf(ProgramBuilder &b) {
  Values previous = b.pickCarried(2);
  auto [set, operands] = b.makeAffineCondition();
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
    b.observeUnused();
  }
}

void loopfuzz::emitAffineParallel(ProgramBuilder &b) {
  b.buildReduction(LoopKind::AffineParallel, makeNestSpans(b),
                   b.sometimes(Feature::CarriedValues, 60) ? 1 + b.percent(25)
                                                           : 0,
                   [&] { emitBody(b); });
}

/// Writes one buffer from its own neighbouring elements.
static void updateInPlace(ProgramBuilder &b) {
  Access target = b.pickAccess(/*forWriting=*/true);
  llvm::SaveAndRestore focus(b.focus, b.percent(70) ? target.buffer : b.focus);
  b.update(target);
}

void loopfuzz::emitStencilNest(ProgramBuilder &b) {
  emitNest(b, LoopKind::Affine, makeNestSpans(b), pickFewCarried(b), [&] {
    updateInPlace(b);
    if (b.percent(35))
      emitStatement(b);
  });
}

void loopfuzz::emitImperfectNest(ProgramBuilder &b) {
  Spans spans = b.makeSpans(2, /*affine=*/true);
  emitNest(b, LoopKind::Affine, spans[0], pickFewCarried(b), [&] {
    do {
      if (b.percent(50))
        emitUpdate(b);
      emitNest(b, LoopKind::Affine,
               b.percent(50) ? spans[1] : b.makeSpans(1, /*affine=*/true)[0],
               b.pickCarried(2), [&] { updateInPlace(b); });
    } while (b.remainingOps > 0 && b.percent(35));
  });
}

/// A perfect nest in which only the deeper loops carry values.
void loopfuzz::emitPartlyCarryingNest(ProgramBuilder &b) {
  bool isAffine = b.prefersAffine();
  LoopKind kind = isAffine ? LoopKind::Affine : LoopKind::Scf;
  Spans spans = b.makeSpans(
      b.countIterations() > 4 ? 2 : b.random.between(2, 4), isAffine);
  Values inits = {b.scalar(b.elementType)};
  if (b.percent(25))
    inits.push_back(b.scalar(b.pickElementType()));
  size_t outer = b.random.between(1, spans.size() - 1);
  b.buildNest(kind, ArrayRef(spans).take_front(outer), [&](ValueRange) {
    auto body = [&](ValueRange, ValueRange carried) {
      if (Access target = b.pickAccess(/*forWriting=*/true))
        b.store(b.combine(b.load(target), carried[0]), target);
      return b.advance(carried);
    };
    Operation *inner =
        b.buildNest(kind, ArrayRef(spans).drop_front(outer), inits, body);
    if (b.percent(70))
      llvm::append_range(b.hidden, inner->getResults());
  });
}

/// A nest that only reduces what it reads, and in an order that may change.
static void emitReducingNest(ProgramBuilder &b, LoopKind kind,
                             ArrayRef<Span> spans) {
  Values inits;
  do
    inits.push_back(b.scalar(b.pickElementType()));
  while (inits.size() < 3 && b.percent(20));
  b.buildNest(kind, spans, inits, [&](ValueRange, ValueRange carried) {
    // The carried values have one use each: nothing else may pick them up.
    auto hidden = b.hide(carried);
    if (b.percent(30))
      emitUpdate(b);
    Values next;
    for (Value sum : carried) {
      Value part = b.compute(sum.getType());
      arith::AtomicRMWKind how = b.pickReduction(sum.getType());
      next.push_back(b.percent(70) ? b.reduce(how, sum, part)
                                   : b.reduce(how, part, sum));
      // Two steps, of one kind or of two, or a step that is no reduction.
      if (b.percent(10))
        next.back() = b.percent(60)
                          ? b.reduce(how, next.back(), b.compute(sum.getType()))
                          : b.combine(next.back(), part);
    }
    return next;
  });
}

void loopfuzz::emitIndependentNest(ProgramBuilder &b) {
  Spans spans = makeNestSpans(b);
  if (b.profile.nestDepth > spans.size() && b.countIterations() == 1)
    spans = b.makeSpans(b.profile.nestDepth, /*affine=*/true);
  if (b.sometimes(Feature::CarriedValues, b.has(Feature::Reductions) ? 50 : 20))
    return emitReducingNest(b, LoopKind::Independent, spans);
  b.buildNest(LoopKind::Independent, spans, [&](ValueRange) {
    if (b.profile.nestDepth > 0 && b.countIterations() <= 16 && b.percent(30))
      b.random.oneOf({emitAffineFor, emitAffineIf, emitReductionNest})(b);
    else if (b.percent(30))
      emitStatement(b);
    emitUpdate(b);
  });
}

void loopfuzz::emitReductionNest(ProgramBuilder &b) {
  Spans spans = makeNestSpans(b);
  size_t outer = b.random.below(spans.size());
  b.buildNest(LoopKind::Affine, ArrayRef(spans).take_front(outer),
              [&](ValueRange) {
                ArrayRef<Span> inner = ArrayRef(spans).drop_front(outer);
                if (b.percent(75) || b.mustLead())
                  return emitReducingNest(b, LoopKind::Affine, inner);
                // The sum is kept in memory.
                Access sum = b.pickAccess(/*forWriting=*/true);
                if (sum)
                  b.buildNest(LoopKind::Affine, inner,
                              [&](ValueRange) { b.update(sum); });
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
    range.lo = std::max(range.lo, b.rangeOf(bound).lo);
  for (AffineExpr bound : span.upper)
    range.hi = std::min(range.hi, b.rangeOf(bound).hi - 1);
  range.hi = std::max(range.lo, range.hi);
  return range.getCount() <= 16 ? range : Interval{0, 0};
}

/// Reads what the same iteration of an earlier nest accessed, or else another
/// element of that buffer.
static void loadAgain(ProgramBuilder &b, const Access &earlier,
                      ValueRange earlierIndices) {
  Access element = b.translate(earlier, earlierIndices, b.getLoopIndices());
  if (!element || b.percent(25))
    element = b.findAccess(earlier.buffer, /*forWriting=*/false);
  if (element)
    b.load(element);
}

void loopfuzz::emitProducerAndConsumers(ProgramBuilder &b) {
  Spans spans = makeNestSpans(b);
  bool isLocal = b.percent(55) && !b.mustLead();
  SmallVector<int64_t> shape;
  for (const Span &span : spans)
    shape.push_back(rangeOfSpan(b, span).getCount() +
                    (isLocal ? 0 : b.random.between(0, 2)));
  auto type = MemRefType::get(shape, b.pickElementType());
  Value buffer = isLocal ? b.allocate(type, b.percent(15)) : b.addBuffer(type);
  if (!buffer)
    return;
  // No loop with results is fused as a producer or a consumer.
  auto pickInits = [&] { return b.percent(25) ? pickFewCarried(b) : Values(); };
  Access element;
  Values indices;
  emitNest(b, LoopKind::Affine, spans, pickInits(), [&] {
    element = b.findAccess(buffer, /*forWriting=*/true);
    indices = b.getLoopIndices();
    if (!isLocal && b.percent(40))
      return b.update(element);
    // Each element is written, and nothing reads it before that.
    for (auto [subscript, size, loopIndex] :
         llvm::zip(llvm::reverse(element.subscripts), llvm::reverse(shape),
                   llvm::reverse(indices)))
      if (AffineExpr exact = b.fit(b.term(loopIndex), size))
        subscript = exact;
    auto hidden = b.hide(buffer);
    if (element)
      b.store(b.compute(element.getType()), element);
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
      auto hidden = b.hide(buffer, 75);
      b.percent(80) ? emitUpdate(b) : emitBody(b);
    });
  } while (b.remainingOps > 0 && b.percent(35));
  if (buffer.getDefiningOp<memref::AllocOp>() && b.percent(50))
    memref::DeallocOp::create(b, buffer);
}

void loopfuzz::emitSiblingNests(ProgramBuilder &b) {
  Spans spans = makeNestSpans(b);
  Access shared;
  Values indices;
  for (int count = b.random.oneOf({2, 2, 3}); count > 0; --count) {
    auto body = [&] {
      if (!shared || !b.isInScope(shared.buffer)) {
        shared = b.pickAccess(/*forWriting=*/false);
        indices = b.getLoopIndices();
      }
      loadAgain(b, shared, indices);
      // Siblings are fused only if they share nothing but what they read.
      auto hidden = b.hide(b.findValues([](Value value) {
        return isa<MemRefType>(value.getType());
      }),
                           70);
      if (b.getBlock()->getNumArguments() == 1 || b.percent(40))
        emitUpdate(b);
    };
    emitNest(b, LoopKind::Affine, varySpans(b, spans),
             b.percent(50) ? b.pickCarried(1) : Values(), body);
  }
}

void loopfuzz::emitLoopWithInvariants(ProgramBuilder &b) {
  bool isAffine = b.has(Feature::ScfFor) || b.has(Feature::While)
                      ? b.percent(30)
                      : b.percent(85);
  emitNest(b, isAffine ? LoopKind::Affine : LoopKind::Scf,
           b.makeSpans(b.random.oneOf({1, 1, 2}), isAffine), pickFewCarried(b),
           [&] {
             do {
               // What cannot see the loop's arguments does not depend on them.
               auto hidden = b.hide(b.getBlock()->getArguments(), 70);
               b.random.oneOf({emitStatement, emitStatement, emitUpdate,
                               emitLoad, emitArithmetic, emitAffineIf})(b);
             } while (b.remainingOps > 0 && b.percent(60));
           });
}

void loopfuzz::emitDisguisedNest(ProgramBuilder &b) {
  llvm::SaveAndRestore hides(b.hidesAffine, true);
  emitNest(b, LoopKind::Affine, makeNestSpans(b), pickFewCarried(b), [&] {
    if (b.percent(25))
      emitIf(b);
    emitBody(b);
  });
}

void loopfuzz::emitDmaLoop(ProgramBuilder &b) {
  int64_t tiles = b.random.between(b.has(Feature::EmptyThings) ? 0 : 1, 4);
  int64_t size = b.random.between(1, 3), step = b.percent(50) ? size : 1;
  Value slow = b.addBuffer(MemRefType::get(tiles * size + 1, b.elementType));
  if (!slow)
    return;
  Value fast, tag;
  auto allocate = [&] {
    fast = b.allocate(MemRefType::get(size, b.elementType, AffineMap(),
                                      b.getI64IntegerAttr(1)),
                      /*onStack=*/false);
    tag = memref::AllocOp::create(b, MemRefType::get(1, b.getI32Type()));
  };
  bool isPlain = b.sometimes(Feature::MixedAccess, 30);
  auto transfer = [&](const Access &from, const Access &to) {
    Value count = b.index(size), zero = b.index(0);
    Value stride = b.percent(15) ? count : Value();
    if (isPlain) {
      memref::DmaStartOp::create(b, from.buffer, b.materialize(from.subscripts),
                                 to.buffer, b.materialize(to.subscripts), count,
                                 tag, zero, stride, stride);
      memref::DmaWaitOp::create(b, tag, zero, count);
      return;
    }
    BoundMap source = b.bind(from.subscripts), target = b.bind(to.subscripts);
    BoundMap slot = b.bind(b.percent(50) ? b.number(0) : b.term(zero));
    affine::AffineDmaStartOp::create(
        b, from.buffer, source.map, source.operands, to.buffer, target.map,
        target.operands, tag, slot.map, slot.operands, count, stride, stride);
    affine::AffineDmaWaitOp::create(b, tag, slot.map, slot.operands, count);
  };

  bool allocatesInside = b.percent(20) || b.mustLead();
  if (!allocatesInside)
    allocate();
  int64_t start = b.percent(25) ? b.random.between(-2, 3) : 0;
  Span span{{b.number(start)}, {b.number(start + tiles * step)}, step};
  if (b.sometimes(Feature::DynamicBounds, 20))
    span.upper.push_back(b.term(b.dynamicIndex(indexArgumentRange)));
  b.buildNest(LoopKind::Affine, span, pickFewCarried(b),
              [&](ValueRange indices, ValueRange carried) {
                if (allocatesInside)
                  allocate();
                AffineExpr offset =
                    (b.term(indices[0]) - start) * (size / step);
                Access far{slow, {offset}}, near{fast, {b.number(0)}};
                transfer(far, near);
                b.buildNest(LoopKind::Affine, b.upTo(size), [&](ValueRange) {
                  if (Access element = b.findAccess(fast, false))
                    b.load(element);
                  emitUpdate(b);
                });
                if (b.percent(25))
                  transfer(near, far);
                return b.advance(carried);
              });
  if (!allocatesInside)
    for (Value buffer : {tag, fast})
      memref::DeallocOp::create(b, buffer);
}
