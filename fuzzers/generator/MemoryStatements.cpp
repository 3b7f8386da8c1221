// Statements that allocate, read and write buffers.

#include "fuzzers/generator/Statements.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace loopfuzz;

void loopfuzz::emitUpdate(ProgramBuilder &b) {
  b.update(b.pickAccess(/*forWriting=*/true));
}

void loopfuzz::emitLoad(ProgramBuilder &b) {
  if (Access source = b.pickAccess(/*forWriting=*/false))
    b.load(source);
}

void loopfuzz::emitPlainAccess(ProgramBuilder &b) {
  llvm::SaveAndRestore hides(b.hidesAffine, true);
  b.percent(70) ? emitUpdate(b) : emitLoad(b);
}

void loopfuzz::emitPrefetch(ProgramBuilder &b) {
  Access access = b.pickAccess(/*forWriting=*/false);
  if (!access)
    return;
  bool isWrite = b.percent(50);
  uint32_t locality = b.random.below(4);
  if (b.percent(30) || !b.isAffine(access.subscripts)) {
    memref::PrefetchOp::create(b, access.buffer,
                               b.materialize(access.subscripts), isWrite,
                               locality, /*isDataCache=*/true);
    return;
  }
  auto [map, operands] = b.bind(access.subscripts);
  affine::AffinePrefetchOp::create(b, access.buffer, map, operands, isWrite,
                                   locality, /*isDataCache=*/true);
}

void loopfuzz::emitForwarding(ProgramBuilder &b) {
  if (b.getEnclosingOps().empty() && b.percent(60)) {
    b.buildNest(LoopKind::Affine, b.makeSpans(1 + b.percent(30), true),
                [&](ValueRange) { emitForwarding(b); });
    return;
  }
  Access element = b.pickAccess(/*forWriting=*/true);
  if (!element)
    return;
  // Two accesses to one element, and something between that may interfere.
  auto touch = [&](unsigned storeShare) {
    if (b.percent(storeShare))
      b.store(b.scalar(element.getType()), element);
    else
      b.load(element);
  };
  b.isInParallel() ? b.update(element) : touch(65);
  do {
    llvm::SaveAndRestore focus(b.focus, element.buffer);
    if (b.percent(55))
      b.random.oneOf({emitStatement, emitStatement, emitUpdate, emitAffineFor,
                      emitAffineIf, emitViews})(b);
    if (!b.isInScope(element.buffer) ||
        !llvm::all_of(b.bind(element.subscripts).operands,
                      [&](Value value) { return b.isInScope(value); }))
      return;
    if (b.percent(75))
      touch(30);
    else
      b.buildNest(LoopKind::Affine, b.makeSpans(1, /*affine=*/true),
                  [&](ValueRange) {
                    touch(25);
                    if (b.percent(50))
                      emitUpdate(b);
                  });
  } while (b.remainingOps > 0 && b.percent(35));
}

void loopfuzz::emitUsesOf(ProgramBuilder &b, Value buffer) {
  llvm::SaveAndRestore focus(b.focus, buffer);
  llvm::SaveAndRestore staysInBlock(b.keepsBlock, true);
  if (b.remainingOps > 0 && b.percent(70))
    emitBody(b);
  auto read = [&](ValueRange) {
    if (Access element = b.findAccess(buffer, /*forWriting=*/false))
      b.load(element);
  };
  Spans spans;
  auto type = cast<MemRefType>(buffer.getType());
  if (b.countIterations() <= 4 && type.getRank() <= 2 && b.percent(45))
    for (unsigned dim = 0; dim < type.getRank(); ++dim)
      spans.push_back(
          b.upTo(std::min<int64_t>(b.ranges.extentOf(buffer, dim).lo, 6)));
  b.buildNest(b.prefersAffine() ? LoopKind::Affine : LoopKind::Scf, spans,
              read);
}

/// A shape that is cheap to fill here.
static SmallVector<int64_t> pickLocalShape(ProgramBuilder &b) {
  SmallVector<int64_t> shape = b.pickShape();
  for (int64_t &size : shape)
    size = std::min<int64_t>(size, b.countIterations() > 2 ? 2 : 6);
  if (!shape.empty() && b.sometimes(Feature::EmptyThings, 15))
    shape[b.random.below(shape.size())] = 0;
  return shape;
}

static void freeAtTimes(ProgramBuilder &b, Value buffer) {
  if (!buffer.getDefiningOp<memref::AllocaOp>() &&
      !(b.percent(30) && b.addResult(buffer)) && b.percent(60))
    memref::DeallocOp::create(b, buffer);
}

void loopfuzz::emitLocalBuffer(ProgramBuilder &b) {
  Value buffer = b.allocate(
      MemRefType::get(pickLocalShape(b), b.pickElementType(), AffineMap(),
                      b.sometimes(Feature::MemorySpaces, 50)
                          ? b.getI64IntegerAttr(b.random.between(1, 3))
                          : Attribute()),
      b.percent(30));
  b.initialize(buffer);
  emitUsesOf(b, buffer);
  freeAtTimes(b, buffer);
}

void loopfuzz::emitSlot(ProgramBuilder &b) {
  SmallVector<int64_t> shape(b.sometimes(Feature::ArraySlots, 90)
                                 ? b.random.oneOf({1, 1, 2})
                                 : b.random.oneOf({0, 0, 0, 1, 1, 1, 2}));
  for (int64_t &size : shape)
    size = b.random.between(1, 4 - shape.size());
  Value slot =
      memref::AllocaOp::create(b, MemRefType::get(shape, b.pickElementType()));
  // Promotion needs memref ops with constant subscripts.
  llvm::SaveAndRestore hides(b.hidesAffine, b.percent(90));
  llvm::SaveAndRestore fixed(b.slot, b.percent(90) ? slot : Value());
  for (int64_t position = 0; position < ShapedType::getNumElements(shape);
       ++position) {
    Access element{slot};
    for (auto [dim, size] : llvm::enumerate(shape))
      element.subscripts.push_back(
          b.number(dim == 0 ? position % size : position / shape[0]));
    if (b.percent(92))
      b.store(b.scalar(element.getType()), element);
  }
  if (b.percent(12))
    emitGuardedStray(b, slot);
  // Values that flow round a graph are what promotion has to work out.
  if (b.percent(50) && b.getBlock()->isEntryBlock() && !b.keepsBlock &&
      b.getEnclosingOps().empty()) {
    llvm::SaveAndRestore focus(b.focus, slot);
    emitCfg(b);
  }
  if (b.remainingOps > 0 && b.percent(30))
    emitSlot(b);
  emitUsesOf(b, slot);
}

void loopfuzz::emitGlobal(ProgramBuilder &b) {
  auto type = MemRefType::get(pickLocalShape(b), b.pickElementType());
  bool isPublic = b.percent(50), isConstant = b.percent(35);
  Value global = b.addGlobal(type, isPublic, isConstant);
  if (!global)
    return;
  if (!isPublic && !isConstant && !b.isInParallel() && b.percent(25)) {
    b.module
        .lookupSymbol<memref::GlobalOp>(
            global.getDefiningOp<memref::GetGlobalOp>().getName())
        .setInitialValueAttr(b.getUnitAttr());
    b.initialize(global);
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

void loopfuzz::emitLayoutBuffer(ProgramBuilder &b) {
  SmallVector<int64_t> shape = pickLocalShape(b);
  if (shape.empty())
    shape.push_back(b.profile.extent);
  AffineMap layout = makeLayout(b, shape);
  auto type = MemRefType::get(shape, b.pickElementType(), layout);
  Value buffer = b.percent(40) ? b.addArgument(type) : Value();
  bool isLocal = !buffer;
  if (isLocal && b.sometimes(Feature::DynamicShapes, 50)) {
    Value size = b.disguise(std::exchange(shape[b.random.below(shape.size())],
                                          ShapedType::kDynamic));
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
        ValueRange(), b.disguise(b.random.below(3)));
  } else if (isLocal) {
    buffer = b.allocate(type, b.percent(25));
  }
  if (isLocal)
    b.initialize(buffer);
  if (!b.isInParallel() && buffer.getType() == type && b.percent(30))
    b.percent(75) ? emitCallWith(b, buffer) : emitExternalCallWith(b, buffer);
  emitUsesOf(b, buffer);
  if (isLocal)
    freeAtTimes(b, buffer);
}

void loopfuzz::emitRealloc(ProgramBuilder &b) {
  Type element = b.pickElementType();
  int64_t least = b.has(Feature::EmptyThings) ? 0 : 1;
  Value buffer =
      b.allocate(MemRefType::get(b.random.between(least, 4), element),
                 /*onStack=*/false);
  b.initialize(buffer);
  do {
    int64_t size = b.random.between(least, 6);
    Value dynamicSize;
    if (b.percent(45))
      dynamicSize = b.percent(30) ? b.index(size) : b.dynamicIndex({1, 5});
    buffer = memref::ReallocOp::create(
        b, MemRefType::get(dynamicSize ? ShapedType::kDynamic : size, element),
        buffer, dynamicSize,
        b.percent(15) ? b.getI64IntegerAttr(32) : IntegerAttr());
    if (b.percent(40))
      memref::DimOp::create(b, buffer, b.index(0));
  } while (b.percent(25));
  emitUsesOf(b, buffer);
  freeAtTimes(b, buffer);
}

void loopfuzz::emitAtomic(ProgramBuilder &b) {
  // Parallel iterations may all add to one new cell.
  bool isShared = b.isInParallel();
  Access target = isShared
                      ? Access{b.addBuffer(MemRefType::get({}, b.getI32Type()))}
                      : b.pickAccess(/*forWriting=*/true);
  if (!target || target.getType().isIndex())
    return;
  Value operand = b.scalar(target.getType());
  Values indices = b.materialize(target.subscripts);
  if (isShared || b.percent(65)) {
    memref::AtomicRMWOp::create(b,
                                !isShared && b.percent(15)
                                    ? arith::AtomicRMWKind::assign
                                    : b.pickReduction(target.getType()),
                                operand, target.buffer, indices);
    return;
  }
  auto atomic = memref::GenericAtomicRMWOp::create(b, target.buffer, indices);
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(&atomic.getRegion().front());
  memref::AtomicYieldOp::create(b,
                                b.combine(atomic.getCurrentValue(), operand));
}

void loopfuzz::emitCopy(ProgramBuilder &b) {
  Value target = b.pickBuffer(/*forWriting=*/true);
  auto type = target ? cast<MemRefType>(target.getType()) : MemRefType();
  if (!type || !type.hasStaticShape())
    return;
  Value source = b.pickValue([&](Value value) {
    auto other = dyn_cast<MemRefType>(value.getType());
    return other && other.getShape() == type.getShape() &&
           other.getElementType() == type.getElementType() &&
           b.isUsableBuffer(value, false) && !shareRoot(value, target);
  });
  if (!source)
    source =
        b.addBuffer(MemRefType::get(type.getShape(), type.getElementType()));
  if (source)
    memref::CopyOp::create(b, source, target);
}
