#include "fuzzers/generator/ProgramBuilder.h"

using namespace mlir;
using namespace loopfuzz;

bool EnclosingFunction::canChangeSignature() {
  auto function = dyn_cast<func::FuncOp>(b.scope.getFunction());
  // The generator calls private functions only.
  return function && function.isPublic() &&
         (llvm::hasSingleElement(b.module.getOps<func::FuncOp>()) ||
          SymbolTable::symbolKnownUseEmpty(function, b.module));
}

Value EnclosingFunction::addArgument(Type type) {
  constexpr unsigned maxArguments = 12;
  if (!canChangeSignature())
    return {};
  auto function = cast<func::FuncOp>(b.scope.getFunction());
  unsigned position = function.getNumArguments();
  if (position >= maxArguments ||
      failed(function.insertArgument(position, type, {}, b.getLoc())))
    return {};
  return function.getArgument(position);
}

bool EnclosingFunction::addResult(Value value) {
  constexpr unsigned maxResults = 8;
  auto exit = b.getBlock()->empty()
                  ? func::ReturnOp()
                  : dyn_cast<func::ReturnOp>(b.getBlock()->back());
  if (!exit || exit.getNumOperands() >= maxResults || !canChangeSignature())
    return false;
  auto function = cast<func::FuncOp>(b.scope.getFunction());
  if (!llvm::hasSingleElement(function.getOps<func::ReturnOp>()) ||
      failed(function.insertResult(exit.getNumOperands(), value.getType(), {})))
    return false;
  exit.getOperandsMutable().append(value);
  return true;
}
