// The ops that allocate, free and access memory.

#include "dialects/memref/Parts.h"

#include "interpreter/Branches.h"
#include "interpreter/Dma.h"
#include "interpreter/Memory.h"
#include "interpreter/Scalars.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace loopfuzz::interpreter {

template <typename Op>
static Place getPlace(Decoder &d, Operation *op) {
  auto access = cast<Op>(op);
  return {d.slot(access.getMemref()), d.indices(access.getIndices())};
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

void addMemrefMemoryOps(OpTable &ops) {
  ops["memref.alloc"] = decodeAllocation<memref::AllocOp, Storage::Heap>;
  ops["memref.alloca"] = decodeAllocation<memref::AllocaOp, Storage::Stack>;
  ops["memref.dealloc"] = decodeDeallocation;
  ops["memref.realloc"] = decodeReallocation;
  ops["memref.get_global"] = decodeGetGlobal;
  ops["memref.load"] = [](Decoder &d, Operation *op) {
    emitLoad(d, getPlace<memref::LoadOp>(d, op));
  };
  ops["memref.store"] = [](Decoder &d, Operation *op) {
    emitStore(d, op, getPlace<memref::StoreOp>(d, op));
  };
  ops["memref.atomic_rmw"] = [](Decoder &d, Operation *op) {
    auto atomic = cast<memref::AtomicRMWOp>(op);
    emitAtomic(
        d, getPlace<memref::AtomicRMWOp>(d, op),
        Combiner::get(d, stringifyEnum(atomic.getKind()), atomic.getType()),
        d.slot(atomic.getValue()));
  };
  ops["memref.generic_atomic_rmw"] = [](Decoder &d, Operation *op) {
    emitAtomic(d, getPlace<memref::GenericAtomicRMWOp>(d, op),
               Combiner::get(d, op->getRegion(0)), d.temporary());
  };
  ops["memref.copy"] = [](Decoder &d, Operation *op) {
    emitCopy(d, op->getOperand(0), op->getOperand(1));
  };
  ops["memref.dma_start"] = [](Decoder &d, Operation *op) {
    auto dma = cast<memref::DmaStartOp>(op);
    emitDmaStart(d,
                 {{d.slot(dma.getSrcMemRef()), d.indices(dma.getSrcIndices())},
                  {d.slot(dma.getDstMemRef()), d.indices(dma.getDstIndices())},
                  {d.slot(dma.getTagMemRef()), d.indices(dma.getTagIndices())},
                  dma.isStrided()
                      ? d.slots({dma.getNumElements(), dma.getStride(),
                                 dma.getNumElementsPerStride()})
                      : d.slots(dma.getNumElements())},
                 dma.getSrcMemRef(), dma.getDstMemRef());
  };
  ops["memref.dma_wait"] = [](Decoder &d, Operation *op) {
    auto wait = cast<memref::DmaWaitOp>(op);
    emitDmaWait(d,
                {d.slot(wait.getTagMemRef()), d.indices(wait.getTagIndices())});
  };
  ops["memref.alloca_scope"] = decodeScope;
  ops.addYields("memref.alloca_scope.return memref.atomic_yield");
  // A prefetch is a hint, wherever it points.
  ops.addIgnored("memref.prefetch");

  ops.acceptAttributes("memref.prefetch", "isDataCache isWrite localityHint");
  ops.acceptAttributes("memref.atomic_rmw", "kind");
  ops.acceptAttributes("memref.collapse_shape memref.expand_shape",
                       "reassociation static_output_shape");
  ops.acceptAttributes("memref.get_global", "name");
  ops.acceptAttributes("memref.global", "constant initial_value type");
  ops.acceptAttributes("memref.reinterpret_cast memref.subview",
                       "static_offsets static_sizes static_strides");
  ops.acceptAttributes("memref.transpose", "permutation");
}

} // namespace loopfuzz::interpreter
