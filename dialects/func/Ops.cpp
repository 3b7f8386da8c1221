#include "dialects/func/Parts.h"

#include "interpreter/OutsideWorld.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace loopfuzz::interpreter {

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

void addFuncOps(OpTable &ops) {
  ops["func.call"] = decodeCall;
  ops["func.constant"] = [](Decoder &d, Operation *op) {
    auto callee = findCallee(d, op, cast<func::ConstantOp>(op).getValueAttr());
    if (!callee || callee.isExternal())
      return d.reject(" of an external function");
    d.define(op->getResult(0), {{.function = d.program.declare(callee)}});
  };
  ops["func.call_indirect"] = [](Decoder &d, Operation *op) {
    emitCall(d, op, d.slot(op->getOperand(0)), op->getOperands().drop_front());
  };
  ops.addYields("func.return");

  ops.acceptAttributes("func.constant", "value");
  ops.acceptAttributes("func.call", "callee");
  ops.acceptAttributes("func.func", "function_type");
}

} // namespace loopfuzz::interpreter
