#include "fuzzers/generator/ProgramBuilder.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

#include <cmath>

using namespace mlir;
using namespace loopfuzz;

bool Loops::prefersAffine() {
  for (Operation *op : b.scope.getEnclosingOps()) {
    if (isa<affine::AffineForOp, affine::AffineParallelOp>(op))
      return true;
    if (isa<LoopLikeOpInterface>(op))
      return false;
  }
  return b.profile.suggestsAffine();
}

int64_t Loops::getIterationBudget() const {
  return b.has(Feature::Large) ? 256 : 48;
}

Span Loops::upTo(int64_t end) {
  return {{b.indices.number(0)}, {b.indices.number(end)}};
}

/// A span that runs through `count` values at most.
Span Loops::makeSpan(int64_t count, bool affine) {
  int64_t start =
      b.sometimes(Feature::Offsets, 50) ? b.random.between(1, 3) : 0;
  if (b.sometimes(Feature::Negatives, 35))
    start = b.random.between(-4, -1);
  if (b.sometimes(Feature::HugeConstants, 4))
    start = (int64_t(1) << b.random.oneOf({31, 32})) - 2;
  if (b.sometimes(Feature::EmptyThings, 25))
    count = b.random.oneOf({0, 0, 1, 1, -2});
  Span span{{b.indices.number(start)}, {b.indices.number(start + count)}};
  if (b.sometimes(Feature::Steps, 55))
    span.step = b.random.oneOf({2, 2, 2, 3, 3, 4, 5});
  if (affine && b.sometimes(Feature::HugeConstants, 4))
    span.step =
        (int64_t(1) << b.random.oneOf({31, 32})) + b.random.between(0, 1);

  bool limitsBound = b.sometimes(Feature::MinMaxBounds, 45);
  if (count < 2 || !(limitsBound || b.sometimes(Feature::DynamicBounds, 55)))
    return span;
  if (limitsBound) {
    AffineExpr limit = b.indices.makeExpr(b.random.below(2), affine);
    Exprs &bound = b.percent(65) ? span.upper : span.lower;
    bound.insert(bound.begin() + b.random.below(2), limit);
    return span;
  }
  Value sized = b.scope.pickValue([&](Value value) {
    return b.buffers.isUsable(value, false) && isa<BlockArgument>(value) &&
           cast<MemRefType>(value.getType()).getNumDynamicDims() > 0;
  });
  if (sized && count >= 4 && b.percent(30) && !b.scope.mustLead()) {
    Value size = memref::DimOp::create(b, sized, b.scalars.index(0));
    if (!affine || b.scope.isValidDim(size))
      return {{b.indices.number(0)}, {b.indices.term(size)}, span.step};
  }
  AffineExpr variable =
      b.percent(65) ? b.indices.term(b.indices.dynamicIndex(
                          count > 2 ? indexArgumentRange : Interval{0, 2}))
                    : b.indices.makeExpr(b.random.below(2), affine);
  Interval range = b.indices.rangeOf(variable);
  if (!range.isKnown() || range.getCount() > (count > 2 ? 9 : 3))
    return span;
  variable = variable - range.lo + start;
  if (b.percent(55))
    span.upper = {variable + (b.percent(25) ? b.random.between(-1, 1) : 0)};
  else if (b.percent(60))
    span.lower = {variable};
  else
    span = {{variable}, {variable + std::min<int64_t>(count, 3)}, span.step};
  return span;
}

Spans Loops::makeSpans(unsigned depth, bool affine) {
  Spans spans;
  int64_t budget =
      std::max<int64_t>(getIterationBudget() / b.scope.countIterations(), 1);
  for (; depth > 0; --depth) {
    int64_t share = std::lround(std::pow(budget, 1.0 / depth));
    int64_t count = std::min(b.profile.extent, std::max<int64_t>(share, 2));
    if (b.percent(30))
      count = b.random.between(count > 2 ? 2 : 1, count);
    spans.push_back(makeSpan(count, affine));
    budget = std::max<int64_t>(budget / count, 1);
  }
  b.random.shuffle(spans);
  return spans;
}

/// At times the lower bound plus a constant, from which a pass can count trips.
static Value makeUpperBound(ProgramBuilder &b, const Span &span, Value lower) {
  auto length = dyn_cast<AffineConstantExpr>(span.upper[0] - span.lower[0]);
  if (!length || span.lower.size() + span.upper.size() > 2 ||
      isa<AffineConstantExpr>(span.lower[0]) || b.percent(25))
    return b.indices.extreme(span.upper, /*isMin=*/true);
  bool isNatural = b.ranges.of(lower).lo >= 0 && length.getValue() >= 0;
  return arith::AddIOp::create(b, lower, b.scalars.index(length.getValue()),
                               arith::IntegerOverflowFlags(b.random.oneOf(
                                   {0, 1, 1, isNatural ? 3 : 1})));
}

namespace {
/// The bounds of scf loops, as values.
struct BoundValues {
  BoundValues(ProgramBuilder &b, ArrayRef<Span> spans) {
    for (const Span &span : spans) {
      lower.push_back(b.indices.extreme(span.lower, /*isMin=*/false));
      upper.push_back(makeUpperBound(b, span, lower.back()));
      steps.push_back(span.step > 1 && b.sometimes(Feature::DynamicBounds, 25)
                          ? b.indices.dynamicIndex({1, span.step})
                          : b.scalars.index(span.step));
    }
  }
  Values lower, upper, steps;
};
} // namespace

/// The bounds of an scf.for, at times of another type than index.
static Values getForBounds(ProgramBuilder &b, const BoundValues &bounds,
                           unsigned dim) {
  Values values = {bounds.lower[dim], bounds.upper[dim], bounds.steps[dim]};
  if (!b.sometimes(Feature::NarrowLoops, 50))
    return values;
  Type type = b.getIntegerType(b.random.oneOf({8, 16, 32, 32, 64}));
  for (Value &value : values) {
    Interval range = b.ranges.of(value);
    value = range.getCount() == 1 ? b.scalars.constant(type, range.lo)
                                  : b.scalars.convert(value, type);
  }
  return values;
}

/// Ends the block of a sequential loop, which has a terminator already if it
/// carries nothing.
static void yieldFromLoop(ProgramBuilder &b, ValueRange values) {
  if (values.empty())
    return;
  if (isa<scf::ForOp>(b.getBlock()->getParentOp()))
    scf::YieldOp::create(b, values);
  else
    affine::AffineYieldOp::create(b, values);
}

Operation *Loops::buildNest(LoopKind kind, ArrayRef<Span> spans,
                            ValueRange inits, LoopBody body) {
  if (spans.empty()) {
    body({}, inits);
    return nullptr;
  }
  if (kind == LoopKind::AffineParallel || kind == LoopKind::ScfParallel)
    return buildReduction(kind, spans, 0, [&] {
      body(getInductionVars(b.getBlock()->getParentOp()), {});
    });
  if (kind == LoopKind::Forall) {
    BoundValues bounds(b, spans);
    auto mixed = [&](ValueRange values) {
      return b.percent(90) ? getAsOpFoldResult(values)
                           : SmallVector<OpFoldResult>(values);
    };
    auto forall =
        scf::ForallOp::create(b, mixed(bounds.lower), mixed(bounds.upper),
                              mixed(bounds.steps), ValueRange(), std::nullopt);
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointToStart(forall.getBody());
    body(getInductionVars(forall), {});
    b.flow.observeUnused();
    return forall;
  }

  // All bounds come first, so that the nest is perfect.
  SmallVector<Values> forBounds;
  if (kind == LoopKind::Scf) {
    BoundValues bounds(b, spans);
    for (unsigned dim = 0; dim < spans.size(); ++dim)
      forBounds.push_back(getForBounds(b, bounds, dim));
  }
  OpBuilder::InsertionGuard guard(b);
  SmallVector<Operation *> loops;
  Values indices, carried(inits);
  for (auto [dim, span] : llvm::enumerate(spans)) {
    if (kind == LoopKind::Scf) {
      ArrayRef<Value> bounds = forBounds[dim];
      bool isUnsigned = b.ranges.of(bounds[0]).lo >= 0 &&
                        b.ranges.of(bounds[1]).lo > 0 &&
                        b.sometimes(Feature::NarrowLoops, 25);
      loops.push_back(scf::ForOp::create(b, bounds[0], bounds[1], bounds[2],
                                         carried, nullptr, isUnsigned));
    } else {
      BoundMap lower = b.indices.bind(span.lower),
               upper = b.indices.bind(span.upper);
      // A bound may depend on the loop around it: a triangular nest.
      if (dim > 0 && !isRectangular &&
          b.sometimes(Feature::DynamicBounds,
                      kind == LoopKind::Affine ? 20 : 3) &&
          b.ranges.of(indices.back()).isWithin({-4, b.profile.extent}))
        (b.percent(50) ? lower : upper) = b.indices.bind(
            b.indices.term(indices.back()) + b.random.between(0, 1));
      loops.push_back(affine::AffineForOp::create(b, lower.operands, lower.map,
                                                  upper.operands, upper.map,
                                                  span.step, carried));
    }
    if (kind == LoopKind::Independent)
      b.scope.markIndependent(loops.back());
    Block &block = loops.back()->getRegion(0).front();
    indices.push_back(block.getArgument(0));
    carried.assign(block.args_begin() + 1, block.args_end());
    b.setInsertionPointToStart(&block);
  }
  yieldFromLoop(b, body(indices, carried));
  if (!inits.empty())
    b.setInsertionPoint(b.getBlock()->getTerminator());
  b.flow.observeUnused();
  for (Operation *inner : llvm::drop_begin(loops)) {
    b.setInsertionPointAfter(inner);
    yieldFromLoop(b, inner->getResults());
  }
  return loops.front();
}

Operation *Loops::buildNest(LoopKind kind, ArrayRef<Span> spans,
                            function_ref<void(ValueRange)> body) {
  return buildNest(kind, spans, {}, [&](ValueRange indices, ValueRange) {
    body(indices);
    return Values();
  });
}

static Operation *createAffineParallel(ProgramBuilder &b, ArrayRef<Span> spans,
                                       TypeRange types,
                                       ArrayRef<arith::AtomicRMWKind> kinds) {
  // The maps of one side share their operands.
  auto bindSide = [&](Exprs Span::*side, SmallVector<AffineMap> &maps) {
    Exprs all;
    for (const Span &span : spans)
      all.append(span.*side);
    BoundMap bound = b.indices.bind(all);
    unsigned start = 0;
    for (const Span &span : spans) {
      maps.push_back(bound.map.getSliceMap(start, (span.*side).size()));
      start += (span.*side).size();
    }
    return bound.operands;
  };
  SmallVector<AffineMap> lower, upper;
  Values lowerOperands = bindSide(&Span::lower, lower);
  Values upperOperands = bindSide(&Span::upper, upper);
  SmallVector<int64_t> steps;
  for (const Span &span : spans)
    steps.push_back(span.step);
  return affine::AffineParallelOp::create(b, types, kinds, lower, lowerOperands,
                                          upper, upperOperands, steps);
}

Operation *Loops::buildReduction(LoopKind kind, ArrayRef<Span> spans,
                                 unsigned count, function_ref<void()> body) {
  bool isAffineLoop = kind == LoopKind::AffineParallel;
  SmallVector<Type> types;
  SmallVector<arith::AtomicRMWKind> kinds;
  Values inits, results;
  while (types.size() < count) {
    Type type = b.scalars.pickElementType();
    types.push_back(type.isIndex() && isAffineLoop ? b.getI64Type() : type);
    // affine.parallel verifies only some kinds on a signless integer.
    using Reduction = arith::AtomicRMWKind;
    kinds.push_back(b.scalars.pickReduction(type));
    while (
        isAffineLoop &&
        llvm::is_contained({Reduction::maxs, Reduction::mins, Reduction::maxu,
                            Reduction::minu, Reduction::xori,
                            Reduction::maxnumf, Reduction::minnumf},
                           kinds.back()))
      kinds.back() = b.scalars.pickReduction(type);
    if (!isAffineLoop)
      inits.push_back(b.scalars.pick(type));
  }
  Operation *loop;
  if (isAffineLoop) {
    loop = createAffineParallel(b, spans, types, kinds);
  } else {
    BoundValues bounds(b, spans);
    loop = scf::ParallelOp::create(b, bounds.lower, bounds.upper, bounds.steps,
                                   inits);
  }
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(&loop->getRegion(0).front());
  body();
  for (Type type : types)
    results.push_back(b.scalars.compute(type));
  if (count > 0 && isAffineLoop) {
    b.setInsertionPoint(affine::AffineYieldOp::create(b, results));
  } else if (count > 0) {
    auto reduction = scf::ReduceOp::create(b, results);
    for (auto [region, how] : llvm::zip(reduction.getReductions(), kinds)) {
      b.setInsertionPointToStart(&region.front());
      scf::ReduceReturnOp::create(
          b,
          b.scalars.reduce(how, region.getArgument(0), region.getArgument(1)));
    }
    b.setInsertionPoint(reduction);
  }
  b.flow.observeUnused();
  return loop;
}
