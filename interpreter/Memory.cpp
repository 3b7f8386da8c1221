#include "interpreter/Memory.h"

#include "interpreter/Scalars.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace loopfuzz::interpreter {

void emitLoad(Decoder &d, Place place) {
  d.emit([=, result = d.result()](Machine &m) {
    int64_t address = 0;
    if (const View *view = place.find(m, address))
      m[result] = m.load(*view, address);
  });
}

void emitStore(Decoder &d, Operation *op, Place place) {
  d.emit([=, value = d.slot(op->getOperand(0))](Machine &m) {
    int64_t address = 0;
    if (const View *view = place.find(m, address))
      m.store(*view, address, m[value]);
  });
}

void emitCopy(Decoder &d, Value source, Value target) {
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

void emitAllocation(Decoder &d, Operation *op, Storage storage,
                    ValueRange dynamicSizes, ValueRange symbolOperands) {
  auto type = cast<MemRefType>(op->getResult(0).getType());
  const Layout *layout = d.layout(type);
  Slots sizeSlots = d.mixed(type.getShape(), dynamicSizes);
  Slots symbolSlots = d.slots(symbolOperands);
  if (layout && layout->kind != Layout::Kind::Identity &&
      symbolSlots.size() != layout->numSymbols)
    return d.reject(" without its layout's symbols");
  d.numStackAllocations += storage == Storage::Stack;
  d.emit([=, result = d.result()](Machine &m) {
    Ints sizes, symbols;
    if (m.require(sizeSlots, sizes, "allocates with") &&
        m.require(symbolSlots, symbols, "allocates with"))
      m[result] = makeVal(layout->allocate(m, sizes, symbols, storage));
  });
}

void decodeDeallocation(Decoder &d, Operation *op) {
  d.emit([memref = d.slot(op->getOperands().back())](Machine &m) {
    if (const View *view = m.getView(memref))
      m.free(*view);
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

} // namespace loopfuzz::interpreter
