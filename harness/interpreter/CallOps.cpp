// Calls. An external function is seen by the outside world; it adds one to each
// element of its memrefs, and returns values that its name decides.

#include "harness/interpreter/Decoder.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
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

static void decodeExternalCall(Decoder &d, Operation *op, StringRef name) {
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

static void emitCall(Decoder &d, Operation *op, Slot callee,
                     ValueRange operands) {
  d.emit([=, arguments = d.slots(operands),
          results = d.slots(op->getResults())](Machine &m) {
    if (!m.require(m[callee], "calls"))
      return;
    Vals values, returned;
    for (Slot slot : arguments)
      values.push_back(m[slot]);
    m.call(*m[callee].function, values, returned);
    for (size_t i = 0; i < results.size(); ++i)
      m[results[i]] = returned[i];
  });
}

static func::FuncOp findCallee(Decoder &d, Operation *op, SymbolRefAttr name) {
  return d.program.symbols.lookupNearestSymbolFrom<func::FuncOp>(op, name);
}

static void decodeCall(Decoder &d, Operation *op) {
  func::FuncOp callee =
      findCallee(d, op, cast<func::CallOp>(op).getCalleeAttr());
  if (!callee)
    return d.reject(" of such a callee");
  if (callee.isExternal())
    return decodeExternalCall(d, op, callee.getName());
  emitCall(d, op, d.temporary({{.function = d.program.declare(callee)}}),
           op->getOperands());
}

void addCallOps(Handlers &handlers) {
  handlers["func.call"] = decodeCall;
  handlers["func.constant"] = [](Decoder &d, Operation *op) {
    auto callee = findCallee(d, op, cast<func::ConstantOp>(op).getValueAttr());
    if (!callee || callee.isExternal())
      return d.reject(" of an external function");
    d.define(op->getResult(0), {{.function = d.program.declare(callee)}});
  };
  handlers["func.call_indirect"] = [](Decoder &d, Operation *op) {
    emitCall(d, op, d.slot(op->getOperand(0)), op->getOperands().drop_front());
  };
  for (StringRef name : {"vector.print", "gpu.printf"})
    handlers[name] = [](Decoder &d, Operation *op) {
      decodeExternalCall(d, op, op->getName().getStringRef());
    };
}

} // namespace loopfuzz::interpreter
