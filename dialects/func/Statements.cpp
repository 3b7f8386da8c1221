// Calls.

#include "dialects/func/Parts.h"

#include "fuzzers/generator/Calls.h"
#include "fuzzers/generator/Statements.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace loopfuzz;

/// Whether a callee, which knows only the type, can use the buffer.
static bool canPass(ProgramBuilder &b, Value buffer, ValueRange others) {
  if (!buffer || b.scope.isInParallel() || !b.buffers.isUsable(buffer, true) ||
      getRoot(buffer).getDefiningOp<memref::GetGlobalOp>())
    return false;
  auto type = cast<MemRefType>(buffer.getType());
  for (unsigned dim = 0; dim < type.getRank(); ++dim)
    if (type.isDynamicDim(dim) &&
        b.ranges.extentOf(buffer, dim).lo < dynamicExtentRange.lo)
      return false;
  return llvm::none_of(others,
                       [&](Value other) { return shareRoot(other, buffer); });
}

static Value pickOperand(ProgramBuilder &b, Type type, ValueRange others) {
  if (type.isIndex())
    return b.indices.materialize(
        b.indices.makeSubscript(indexArgumentRange.hi + 1));
  if (isScalar(type))
    return b.scalars.pick(type);
  return b.scope.pickValue([&](Value value) {
    return value.getType() == type && canPass(b, value, others);
  });
}

/// False if there is no such function, or nothing to pass to it.
static bool callAgain(ProgramBuilder &b, bool isExternal) {
  // A function calls only those in front of it, so that no cycle forms.
  SmallVector<func::FuncOp> earlier;
  for (Operation *op = b.scope.getFunction(); (op = op->getPrevNode());)
    if (auto function = dyn_cast<func::FuncOp>(op);
        function && function.isPrivate() && function.isExternal() == isExternal)
      earlier.push_back(function);
  if (earlier.empty())
    return false;
  func::FuncOp callee = b.random.pick(earlier);
  Values operands;
  for (Type type : callee.getArgumentTypes())
    if (!operands.emplace_back(pickOperand(b, type, operands)))
      return false;
  if (isExternal || b.percent(80)) {
    func::CallOp::create(b, callee, operands);
    return true;
  }
  Value address = func::ConstantOp::create(b, callee.getFunctionType(),
                                           SymbolRefAttr::get(callee));
  func::CallIndirectOp::create(b, address, operands);
  return true;
}

static void emitCall(ProgramBuilder &b) {
  if (!b.scope.isInParallel() && b.percent(45) &&
      callAgain(b, /*isExternal=*/false))
    return;
  if (b.remainingOps < 0 && b.percent(70))
    return;
  Values operands;
  for (int count = b.random.between(0, 2); count > 0; --count)
    if (Value buffer = b.buffers.pick(true); canPass(b, buffer, operands))
      operands.push_back(buffer);
  for (int count = b.random.between(0, 3); count > 0; --count)
    operands.push_back(pickOperand(
        b, b.percent(40) ? b.getIndexType() : b.scalars.pickElementType(), {}));
  emitCallWith(b, operands);
}

static void emitExternalCall(ProgramBuilder &b) {
  if (b.percent(60) && callAgain(b, /*isExternal=*/true))
    return;
  Value buffer = b.percent(35) ? b.buffers.pick(/*forWriting=*/true) : Value();
  emitExternalCallWith(b, canPass(b, buffer, {})
                              ? buffer
                              : b.scalars.compute(b.scalars.pickElementType()));
}

void loopfuzz::addFuncStatements(Fuzzer &fuzzer) {
  fuzzer.construct(Feature::Calls)
      .hidingAccesses()
      .add(emitCall, 8)
      .add(emitExternalCall, 2, Statement::Serial);
}
