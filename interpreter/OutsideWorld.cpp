#include "interpreter/OutsideWorld.h"

#include "llvm/Support/DJB.h"

using namespace mlir;

namespace loopfuzz::interpreter {

int64_t getExternalResult(StringRef name, unsigned position) {
  return 1 + (llvm::djbHash(name) + position) % 3;
}

/// Returns what the memref held before.
static Val passToOutside(Machine &m, Slot memref, ScalarType type) {
  const View *view = m.getView(memref);
  const Aggregate *before = view ? m.loadAll(*view) : nullptr;
  Aggregate *after = before ? m.clone(*before) : nullptr;
  if (!after)
    return makeUndefined(State::Poison);
  for (Val &element : after->elements)
    if (type.isFloat())
      element.real = type.round(element.real + 1);
    else
      element.integer = type.wrap(uint64_t(element.integer) + 1);
  if (view->buffer->storage != Storage::Constant)
    m.storeAll(*view, after->elements);
  return makeVal(before);
}

void decodeExternalCall(Decoder &d, Operation *op, StringRef name) {
  // Set for each operand that is a memref.
  SmallVector<ScalarType> elementList;
  for (Type type : op->getOperandTypes()) {
    auto memref = dyn_cast<BaseMemRefType>(type);
    if (!ScalarType::get(type).width ||
        (memref && isa<ShapedType>(memref.getElementType())))
      return d.reject(" that passes such a value outside");
    elementList.push_back(memref ? ScalarType::get(type) : ScalarType());
  }
  for (OpResult result : op->getResults()) {
    if (!result.getType().isIntOrIndexOrFloat())
      return d.reject(" of an external function that returns no scalar");
    int64_t value = getExternalResult(name, result.getResultNumber());
    d.define(result, ScalarType::get(result.getType()).fromInt(value));
  }
  d.emit([=, operands = d.slots(op->getOperands()),
          elements = d.keep<ScalarType>(elementList)](Machine &m) {
    MutableArrayRef<Val> seen = m.allocate<Val>(operands.size());
    for (size_t i = 0; i < operands.size(); ++i)
      seen[i] = elements[i].width ? passToOutside(m, operands[i], elements[i])
                                  : m[operands[i]];
    // Only a parallel loop or a launch starts the clock.
    m.orderMatters |= m.clock != 0;
    m.calls.push_back({op, name, seen});
  });
}

void decodePrint(Decoder &d, Operation *op) {
  decodeExternalCall(d, op, op->getName().getStringRef());
}

} // namespace loopfuzz::interpreter
