// Statements that allocate, read and write buffers.

#include "dialects/memref/Parts.h"

#include "fuzzers/generator/Calls.h"
#include "fuzzers/generator/Guards.h"
#include "fuzzers/generator/Statements.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace loopfuzz;

static void emitPlainAccess(ProgramBuilder &b) {
  auto hides = b.indices.hideAffine();
  b.percent(70) ? emitUpdate(b) : emitLoad(b);
}

static void emitPrefetch(ProgramBuilder &b) {
  Access access = b.accesses.pick(/*forWriting=*/false);
  if (!access)
    return;
  bool isWrite = b.percent(50);
  uint32_t locality = b.random.below(4);
  if (b.percent(30) || !b.indices.isAffine(access.subscripts)) {
    memref::PrefetchOp::create(b, access.buffer,
                               b.indices.materialize(access.subscripts),
                               isWrite, locality, /*isDataCache=*/true);
    return;
  }
  auto [map, operands] = b.indices.bind(access.subscripts);
  affine::AffinePrefetchOp::create(b, access.buffer, map, operands, isWrite,
                                   locality, /*isDataCache=*/true);
}

static void emitForwarding(ProgramBuilder &b) {
  if (b.scope.getEnclosingOps().empty() && b.percent(60)) {
    b.loops.buildNest(LoopKind::Affine,
                      b.loops.makeSpans(1 + b.percent(30), true),
                      [&](ValueRange) { emitForwarding(b); });
    return;
  }
  Access element = b.accesses.pick(/*forWriting=*/true);
  if (!element)
    return;
  // Two accesses to one element, and something between that may interfere.
  auto touch = [&](unsigned storeShare) {
    if (b.percent(storeShare))
      b.accesses.store(b.scalars.pick(element.getType()), element);
    else
      b.accesses.load(element);
  };
  b.scope.isInParallel() ? b.accesses.update(element) : touch(65);
  do {
    auto focus = b.buffers.focusOn(element.buffer);
    if (b.percent(55))
      b.random.oneOf({emitStatement, emitStatement, emitUpdate,
                      emitMain<Feature::AffineFor>, emitMain<Feature::AffineIf>,
                      emitMain<Feature::Views>})(b);
    if (!b.scope.contains(element.buffer) ||
        !llvm::all_of(b.indices.bind(element.subscripts).operands,
                      [&](Value value) { return b.scope.contains(value); }))
      return;
    if (b.percent(75))
      touch(30);
    else
      b.loops.buildNest(LoopKind::Affine, b.loops.makeSpans(1, /*affine=*/true),
                        [&](ValueRange) {
                          touch(25);
                          if (b.percent(50))
                            emitUpdate(b);
                        });
  } while (b.remainingOps > 0 && b.percent(35));
}

/// A shape that is cheap to fill here.
static SmallVector<int64_t> pickLocalShape(ProgramBuilder &b) {
  SmallVector<int64_t> shape = b.buffers.pickShape();
  for (int64_t &size : shape)
    size = std::min<int64_t>(size, b.scope.countIterations() > 2 ? 2 : 6);
  if (!shape.empty() && b.sometimes(Feature::EmptyThings, 15))
    shape[b.random.below(shape.size())] = 0;
  return shape;
}

static void freeAtTimes(ProgramBuilder &b, Value buffer) {
  if (!buffer.getDefiningOp<memref::AllocaOp>() &&
      !(b.percent(30) && b.function.addResult(buffer)) && b.percent(60))
    memref::DeallocOp::create(b, buffer);
}

static void emitLocalBuffer(ProgramBuilder &b) {
  Value buffer = b.buffers.allocate(
      MemRefType::get(pickLocalShape(b), b.scalars.pickElementType(),
                      AffineMap(),
                      b.sometimes(Feature::MemorySpaces, 50)
                          ? b.getI64IntegerAttr(b.random.between(1, 3))
                          : Attribute()),
      b.percent(30));
  b.buffers.initialize(buffer);
  emitUsesOf(b, buffer);
  freeAtTimes(b, buffer);
}

static void emitMemorySlot(ProgramBuilder &b) {
  SmallVector<int64_t> shape(b.sometimes(Feature::ArraySlots, 90)
                                 ? b.random.oneOf({1, 1, 2})
                                 : b.random.oneOf({0, 0, 0, 1, 1, 1, 2}));
  for (int64_t &size : shape)
    size = b.random.between(1, 4 - shape.size());
  Value slot = memref::AllocaOp::create(
      b, MemRefType::get(shape, b.scalars.pickElementType()));
  // Promotion needs memref ops with constant subscripts.
  auto hides = b.indices.hideAffine(b.percent(90));
  auto fixed =
      b.accesses.keepSubscriptsConstant(b.percent(90) ? slot : Value());
  for (int64_t position = 0; position < ShapedType::getNumElements(shape);
       ++position) {
    Access element{slot};
    for (auto [dim, size] : llvm::enumerate(shape))
      element.subscripts.push_back(
          b.indices.number(dim == 0 ? position % size : position / shape[0]));
    if (b.percent(92))
      b.accesses.store(b.scalars.pick(element.getType()), element);
  }
  if (b.percent(12))
    emitGuardedStray(b, slot);
  // Values that flow round a graph are what promotion has to work out.
  if (b.percent(50) && b.getBlock()->isEntryBlock() &&
      b.scope.maySplitBlock() && b.scope.getEnclosingOps().empty()) {
    auto focus = b.buffers.focusOn(slot);
    emitMain<Feature::Cfg>(b);
  }
  if (b.remainingOps > 0 && b.percent(30))
    emitMemorySlot(b);
  emitUsesOf(b, slot);
}

static void emitGlobal(ProgramBuilder &b) {
  auto type = MemRefType::get(pickLocalShape(b), b.scalars.pickElementType());
  bool isPublic = b.percent(50), isConstant = b.percent(35);
  Value global = b.buffers.addGlobal(type, isPublic, isConstant);
  if (!global)
    return;
  if (!isPublic && !isConstant && !b.scope.isInParallel() && b.percent(25)) {
    b.module
        .lookupSymbol<memref::GlobalOp>(
            global.getDefiningOp<memref::GetGlobalOp>().getName())
        .setInitialValueAttr(b.getUnitAttr());
    b.buffers.initialize(global);
  }
  emitUsesOf(b, global);
  if (b.percent(8))
    emitGuardedStray(b, global);
}

/// A map that gives each element of `shape` a place of its own.
static AffineMap makeLayout(ProgramBuilder &b, ArrayRef<int64_t> shape) {
  Exprs outer, inner;
  for (unsigned dim : b.random.order(shape.size(), 40)) {
    AffineExpr place = b.getAffineDimExpr(dim);
    int64_t factor = b.random.between(2, 4);
    switch (b.random.weighted({5, 3, 1, 1, 1, outer.empty() ? 0U : 2U})) {
    case 0:
      // A tile, or one of the layouts that look like one.
      place = place + (b.percent(12) ? 1 : 0);
      inner.push_back(b.percent(85)
                          ? place % factor
                          : b.random.oneOf({place % (factor * 2), place}));
      place = b.percent(92) ? place.floorDiv(factor) : place.ceilDiv(factor);
      break;
    case 2:
      place = place + factor;
      break;
    case 3:
      place = place * factor;
      break;
    case 4:
      place = -place + std::max<int64_t>(shape[dim] - 1, 0);
      break;
    case 5:
      place = outer.pop_back_val() * std::max<int64_t>(shape[dim], 1) + place;
      break;
    default:
      break;
    }
    outer.push_back(place);
  }
  outer.append(inner);
  return AffineMap::get(shape.size(), 0, outer, b.getContext());
}

static void emitLayoutBuffer(ProgramBuilder &b) {
  SmallVector<int64_t> shape = pickLocalShape(b);
  if (shape.empty())
    shape.push_back(b.profile.extent);
  AffineMap layout = makeLayout(b, shape);
  auto type = MemRefType::get(shape, b.scalars.pickElementType(), layout);
  Value buffer = b.percent(40) ? b.function.addArgument(type) : Value();
  bool isLocal = !buffer;
  if (isLocal && b.sometimes(Feature::DynamicShapes, 50)) {
    Value size = b.indices.disguise(std::exchange(
        shape[b.random.below(shape.size())], ShapedType::kDynamic));
    buffer = memref::AllocOp::create(
        b, MemRefType::get(shape, type.getElementType(), layout), size);
  } else if (isLocal && b.percent(12)) {
    // The layout takes a symbol: where the buffer starts.
    Exprs places(layout.getResults());
    places[0] = places[0] + b.getAffineSymbolExpr(0);
    buffer = memref::AllocOp::create(
        b,
        MemRefType::get(
            shape, type.getElementType(),
            AffineMap::get(shape.size(), 1, places, b.getContext())),
        ValueRange(), b.indices.disguise(b.random.below(3)));
  } else if (isLocal) {
    buffer = b.buffers.allocate(type, b.percent(25));
  }
  if (isLocal)
    b.buffers.initialize(buffer);
  if (!b.scope.isInParallel() && buffer.getType() == type && b.percent(30))
    b.percent(75) ? emitCallWith(b, buffer) : emitExternalCallWith(b, buffer);
  emitUsesOf(b, buffer);
  if (isLocal)
    freeAtTimes(b, buffer);
}

static void emitRealloc(ProgramBuilder &b) {
  Type element = b.scalars.pickElementType();
  int64_t least = b.has(Feature::EmptyThings) ? 0 : 1;
  Value buffer =
      b.buffers.allocate(MemRefType::get(b.random.between(least, 4), element),
                         /*onStack=*/false);
  b.buffers.initialize(buffer);
  do {
    int64_t size = b.random.between(least, 6);
    Value dynamicSize;
    if (b.percent(45))
      dynamicSize = b.percent(30) ? b.scalars.index(size)
                                  : b.indices.dynamicIndex({1, 5});
    buffer = memref::ReallocOp::create(
        b, MemRefType::get(dynamicSize ? ShapedType::kDynamic : size, element),
        buffer, dynamicSize,
        b.percent(15) ? b.getI64IntegerAttr(32) : IntegerAttr());
    if (b.percent(40))
      memref::DimOp::create(b, buffer, b.scalars.index(0));
  } while (b.percent(25));
  emitUsesOf(b, buffer);
  freeAtTimes(b, buffer);
}

static void emitAtomic(ProgramBuilder &b) {
  // Parallel iterations may all add to one new cell.
  bool isShared = b.scope.isInParallel();
  Access target =
      isShared ? Access{b.buffers.add(MemRefType::get({}, b.getI32Type()))}
               : b.accesses.pick(/*forWriting=*/true);
  if (!target || target.getType().isIndex())
    return;
  Value operand = b.scalars.pick(target.getType());
  Values indices = b.indices.materialize(target.subscripts);
  if (isShared || b.percent(65)) {
    memref::AtomicRMWOp::create(b,
                                !isShared && b.percent(15)
                                    ? arith::AtomicRMWKind::assign
                                    : b.scalars.pickReduction(target.getType()),
                                operand, target.buffer, indices);
    return;
  }
  auto atomic = memref::GenericAtomicRMWOp::create(b, target.buffer, indices);
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(&atomic.getRegion().front());
  memref::AtomicYieldOp::create(
      b, b.scalars.combine(atomic.getCurrentValue(), operand));
}

static void emitCopy(ProgramBuilder &b) {
  Value target = b.buffers.pick(/*forWriting=*/true);
  auto type = target ? cast<MemRefType>(target.getType()) : MemRefType();
  if (!type || !type.hasStaticShape())
    return;
  Value source = b.scope.pickValue([&](Value value) {
    auto other = dyn_cast<MemRefType>(value.getType());
    return other && other.getShape() == type.getShape() &&
           other.getElementType() == type.getElementType() &&
           b.buffers.isUsable(value, false) && !shareRoot(value, target);
  });
  if (!source)
    source =
        b.buffers.add(MemRefType::get(type.getShape(), type.getElementType()));
  if (source)
    memref::CopyOp::create(b, source, target);
}

void loopfuzz::addMemrefMemoryStatements(Fuzzer &fuzzer) {
  fuzzer.construct(Feature::PlainAccess)
      .in(families::affine)
      .hidingAccesses()
      .add(emitPlainAccess, 10);
  fuzzer.construct(Feature::AffineAccess)
      .in(families::affine)
      .affine()
      .add(emitPrefetch, 2);
  fuzzer.construct(Feature::Forwarding)
      .in(families::affine)
      .affine()
      .add(emitForwarding, 10);
  fuzzer.construct(Feature::Buffers)
      .in(families::memory)
      .hidingAccesses()
      .add(emitLocalBuffer, 6, Statement::Nests)
      .add(emitCopy, 4, Statement::Serial);
  fuzzer.construct(Feature::Slots)
      .in(families::memory)
      .add(emitMemorySlot, 10, Statement::Nests);
  fuzzer.construct(Feature::Globals).in(families::memory).add(emitGlobal, 6);
  fuzzer.construct(Feature::Layouts)
      .in(families::memory)
      .affine()
      .add(emitLayoutBuffer, 8, Statement::Nests);
  fuzzer.construct(Feature::Realloc)
      .in(families::memory)
      .add(emitRealloc, 6, Statement::Nests);
  fuzzer.construct(Feature::Atomics)
      .in(families::memory)
      .hidingAccesses()
      .add(emitAtomic, 8);
}
