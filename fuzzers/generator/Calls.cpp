#include "fuzzers/generator/Calls.h"

#include "fuzzers/generator/Statements.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace loopfuzz;

static func::FuncOp declareFunction(ProgramBuilder &b, StringRef stem,
                                    TypeRange inputs, TypeRange results) {
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPoint(b.scope.getFunction());
  auto function = func::FuncOp::create(b, b.makeSymbol(stem),
                                       b.getFunctionType(inputs, results));
  function.setPrivate();
  return function;
}

/// Lets a function whose last argument is a small index call itself.
static void emitRecursion(ProgramBuilder &b, func::FuncOp function) {
  Values operands(function.getArguments());
  Value isLeft = arith::CmpIOp::create(b, arith::CmpIPredicate::sgt,
                                       operands.back(), b.scalars.index(0));
  operands.back() =
      b.scalars.binary("subi", operands.back(), b.scalars.index(1));
  auto branch = scf::IfOp::create(b, isLeft);
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(branch.thenBlock());
  func::CallOp::create(b, function, operands);
}

void loopfuzz::emitCallWith(ProgramBuilder &b, ValueRange operands) {
  if (b.scope.getFunction()->getParentOp() != b.module)
    return;
  bool isPure = b.scope.isInParallel();
  func::FuncOp callee = declareFunction(b, "callee", operands.getTypes(), {});
  {
    auto iterations = b.scope.callFromHere();
    auto focus = b.buffers.focusOn(Value());
    llvm::SaveAndRestore budget(b.remainingOps,
                                std::min(b.remainingOps, 14) / 2);
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointToStart(callee.addEntryBlock());
    auto exit = func::ReturnOp::create(b);
    b.setInsertionPoint(exit);
    isPure ? emitMain<Feature::Arithmetic>(b) : emitBody(b);
    Values results = b.scope.findValues([&](Value value) {
      if (isa<MemRefType>(value.getType()))
        return b.buffers.isUsable(value, true) && b.percent(20) &&
               !getRoot(value).getDefiningOp<memref::AllocaOp>() &&
               cast<MemRefType>(value.getType()).hasStaticShape();
      return isScalar(value.getType()) &&
             b.percent(value.use_empty() && isa<OpResult>(value) ? 95 : 8);
    });
    results.truncate(std::min<size_t>(results.size(), 3));
    exit.getOperandsMutable().assign(results);
    callee.setType(
        b.getFunctionType(operands.getTypes(), ValueRange(results).getTypes()));
    if (!operands.empty() && operands.back().getType().isIndex() &&
        b.percent(15))
      emitRecursion(b, callee);
  }
  b.remainingOps -= 8;
  func::CallOp::create(b, callee, operands);
}

void loopfuzz::emitExternalCallWith(ProgramBuilder &b, Value operand) {
  SmallVector<Type> results(b.percent(30), b.elementType);
  // The interpreter cannot tell what such a function returns, so it is rare.
  if (!isScalar(operand.getType()) && b.percent(10))
    results.push_back(operand.getType());
  func::CallOp::create(
      b, declareFunction(b, "external", operand.getType(), results), operand);
}
