// The ops that allocate, free and access memory.

#include "harness/interpreter/Scalars.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace loopfuzz::interpreter {

template <typename Op>
static Place getPlace(Decoder &d, Operation *op) {
  auto access = cast<Op>(op);
  return {d.slot(access.getMemref()), d.indices(access.getIndices())};
}

template <typename Op>
static Place getAffinePlace(Decoder &d, Operation *op) {
  auto access = cast<Op>(op);
  return {d.slot(access.getMemref()),
          d.map(access.getMap(), access.getIndices())};
}

static void emitLoad(Decoder &d, Place place) {
  d.emit([=, result = d.result()](Machine &m) {
    int64_t address = 0;
    if (const View *view = place.find(m, address))
      m[result] = m.load(*view, address);
  });
}

static void emitStore(Decoder &d, Operation *op, Place place) {
  d.emit([=, value = d.slot(op->getOperand(0))](Machine &m) {
    int64_t address = 0;
    if (const View *view = place.find(m, address))
      m.store(*view, address, m[value]);
  });
}

static void emitAtomic(Decoder &d, Place place, Combiner combiner, Slot value) {
  d.emit([=, result = d.result()](Machine &m) {
    int64_t address = 0;
    const View *view = place.find(m, address);
    if (!view)
      return;
    Val before = m.load(*view, address, Access::Atomic);
    Val after = combiner.combine(m, before, m[value]);
    m.store(*view, address, after, Access::Atomic);
    m[result] = before;
  });
}

template <typename Op, Storage Kind>
static void decodeAllocation(Decoder &d, Operation *op) {
  auto allocation = cast<Op>(op);
  auto type = cast<MemRefType>(op->getResult(0).getType());
  const Layout *layout = d.layout(type);
  Slots sizeSlots = d.mixed(type.getShape(), allocation.getDynamicSizes());
  Slots symbolSlots = d.slots(allocation.getSymbolOperands());
  if (layout && layout->kind != Layout::Kind::Identity &&
      symbolSlots.size() != layout->numSymbols)
    return d.reject(" without its layout's symbols");
  d.numStackAllocations += Kind == Storage::Stack;
  d.emit([=, result = d.result()](Machine &m) {
    Ints sizes, symbols;
    if (m.require(sizeSlots, sizes, "allocates with") &&
        m.require(symbolSlots, symbols, "allocates with"))
      m[result] = makeVal(layout->allocate(m, sizes, symbols, Kind));
  });
}

static void decodeDeallocation(Decoder &d, Operation *op) {
  d.emit([memref = d.slot(op->getOperands().back())](Machine &m) {
    if (const View *view = m.getView(memref))
      m.free(*view);
  });
}

static void decodeReallocation(Decoder &d, Operation *op) {
  auto type = cast<MemRefType>(op->getResult(0).getType());
  Slots sizeSlots = d.mixed(type.getShape(), op->getOperands().drop_front());
  d.emit([=, layout = d.layout(type), source = d.slot(op->getOperand(0)),
          result = d.result()](Machine &m) {
    Ints sizes;
    const View *old = m.getView(source);
    if (!old || !m.require(sizeSlots, sizes, "allocates with"))
      return;
    const Aggregate *contents = m.loadAll(*old);
    const View *fresh = layout->allocate(m, sizes, {}, Storage::Heap);
    if (!contents || !fresh)
      return;
    llvm::copy(contents->elements.take_front(sizes[0]),
               fresh->buffer->cells.begin());
    m.free(*old);
    m[result] = makeVal(fresh);
  });
}

static void emitCopy(Decoder &d, Value source, Value target) {
  d.emit([fromSlot = d.slot(source), toSlot = d.slot(target)](Machine &m) {
    const View *from = m.getView(fromSlot), *to = m.getView(toSlot);
    if (!from || !to)
      return;
    if (from->sizes != to->sizes)
      return m.fail("out-of-bounds", "copies sizes " + printInts(from->sizes) +
                                         " to sizes " + printInts(to->sizes));
    const Aggregate *contents = m.loadAll(*from);
    if (!contents)
      return;
    if (from->buffer == to->buffer) {
      // A copy between views that overlap in part depends on its order.
      llvm::SmallDenseMap<const Val *, int64_t, 32> positions;
      forEachIndex(from->sizes, [&](ArrayRef<int64_t> index, int64_t position) {
        positions[findCell(*from, getAddress(*from, index))] = position;
      });
      bool overlaps = from->packed.width != to->packed.width;
      forEachIndex(to->sizes, [&](ArrayRef<int64_t> index, int64_t position) {
        const Val *cell = findCell(*to, getAddress(*to, index));
        overlaps |= positions.lookup_or(cell, position) != position;
      });
      if (overlaps)
        return m.ruleOut(Rule::NoStatedMeaning,
                         "copies between views that overlap");
    }
    m.storeAll(*to, contents->elements);
  });
}

const View *getGlobal(Machine &m, Operation *op) {
  if (const View *known = m.globals.lookup(op))
    return known;
  auto global = cast<memref::GlobalOp>(op);
  MemRefType type = global.getType();
  Arena arena;
  std::optional<Val> initial;
  if (Attribute contents = global.getInitialValueAttr())
    initial = decodeConstant(contents, arena);
  if (!type.getLayout().isIdentity() ||
      isa<ShapedType>(type.getElementType()) ||
      (!initial && !global.isExternal() && !global.isUninitialized())) {
    m.giveUp("needs a global that the interpreter cannot make");
    return nullptr;
  }
  const View *view = Layout().allocate(m, type.getShape(), {},
                                       global.getConstant() ? Storage::Constant
                                                            : Storage::Global);
  if (!view)
    return nullptr;
  if (initial)
    llvm::copy(initial->aggregate->elements, view->buffer->cells.begin());
  else if (global.isExternal())
    for (auto [position, cell] : llvm::enumerate(view->buffer->cells))
      cell = ScalarType::get(type).fromInt(position + 1);
  return m.globals[op] = view;
}

static void decodeGetGlobal(Decoder &d, Operation *op) {
  Operation *global = d.program.symbols.lookupNearestSymbolFrom(
      op, cast<memref::GetGlobalOp>(op).getNameAttr());
  if (!isa_and_present<memref::GlobalOp>(global))
    return d.reject(" of such a symbol");
  d.checkAttributes(global);
  d.emit([=, result = d.result()](Machine &m) {
    m[result] = makeVal(getGlobal(m, global));
  });
}

void addMemoryOps(Handlers &handlers) {
  handlers["memref.alloc"] = decodeAllocation<memref::AllocOp, Storage::Heap>;
  handlers["memref.alloca"] =
      decodeAllocation<memref::AllocaOp, Storage::Stack>;
  handlers["gpu.alloc"] = decodeAllocation<gpu::AllocOp, Storage::Heap>;
  for (StringRef name : {"memref.dealloc", "gpu.dealloc"})
    handlers[name] = decodeDeallocation;
  handlers["memref.realloc"] = decodeReallocation;
  handlers["memref.get_global"] = decodeGetGlobal;
  handlers["memref.load"] = [](Decoder &d, Operation *op) {
    emitLoad(d, getPlace<memref::LoadOp>(d, op));
  };
  handlers["affine.load"] = [](Decoder &d, Operation *op) {
    emitLoad(d, getAffinePlace<affine::AffineLoadOp>(d, op));
  };
  handlers["memref.store"] = [](Decoder &d, Operation *op) {
    emitStore(d, op, getPlace<memref::StoreOp>(d, op));
  };
  handlers["affine.store"] = [](Decoder &d, Operation *op) {
    emitStore(d, op, getAffinePlace<affine::AffineStoreOp>(d, op));
  };
  handlers["memref.atomic_rmw"] = [](Decoder &d, Operation *op) {
    auto atomic = cast<memref::AtomicRMWOp>(op);
    emitAtomic(
        d, getPlace<memref::AtomicRMWOp>(d, op),
        Combiner::get(d, stringifyEnum(atomic.getKind()), atomic.getType()),
        d.slot(atomic.getValue()));
  };
  handlers["memref.generic_atomic_rmw"] = [](Decoder &d, Operation *op) {
    emitAtomic(d, getPlace<memref::GenericAtomicRMWOp>(d, op),
               Combiner::get(d, op->getRegion(0)), d.temporary());
  };
  handlers["memref.copy"] = [](Decoder &d, Operation *op) {
    emitCopy(d, op->getOperand(0), op->getOperand(1));
  };
  handlers["gpu.memcpy"] = [](Decoder &d, Operation *op) {
    auto copy = cast<gpu::MemcpyOp>(op);
    emitCopy(d, copy.getSrc(), copy.getDst());
  };
  handlers["gpu.memset"] = [](Decoder &d, Operation *op) {
    d.emit([operands = d.slots(op->getOperands().take_back(2))](Machine &m) {
      if (const View *view = m.getView(operands[0]))
        if (Aggregate *all = m.makeAggregate(view->sizes, m[operands[1]]))
          m.storeAll(*view, all->elements);
    });
  };
  // A prefetch is a hint, wherever it points.
  for (StringRef name : {"memref.prefetch", "affine.prefetch"})
    handlers[name] = [](Decoder &, Operation *) {};
}

} // namespace loopfuzz::interpreter
