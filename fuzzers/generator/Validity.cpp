#include "fuzzers/generator/Validity.h"

#include "harness/versions/Api.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

/// Whether it prints as `%name#number`.
static bool isNumbered(Value value) {
  return value.getDefiningOp() && value.getDefiningOp()->getNumResults() > 1;
}

/// For an op that prints its operands inside its maps. The parser gives a name
/// that comes twice a single role, and does not read its number again.
static bool hasPrintableMaps(Operation *op) {
  ValueRange operands =
      op->getOperands().drop_front(isa<affine::AffineWriteOpInterface>(op));
  size_t numbered = llvm::count_if(operands, [](Value operand) {
    return operand.getType().isIndex() && isNumbered(operand);
  });
  bool repeatsOperand = llvm::any_of(operands, [&](Value operand) {
    return llvm::count(operands, operand) > 1;
  });
  if (numbered != 1 && !repeatsOperand)
    return numbered == 0;
  bool isPure = true;
  size_t mentions = 0;
  for (NamedAttribute attribute : op->getAttrs())
    if (auto map = dyn_cast<AffineMapAttr>(attribute.getValue()))
      map.getValue().walkExprs([&](AffineExpr expr) {
        isPure &= expr.isPureAffine();
        mentions += isa<AffineDimExpr, AffineSymbolExpr>(expr);
      });
  size_t indices =
      llvm::count_if(operands.getTypes(), llvm::IsaPred<IndexType>);
  return (isPure || !repeatsOperand) &&
         (numbered == 0 ||
          (numbered == 1 && mentions <= indices &&
           !isa<affine::AffineDmaStartOp, affine::AffineDmaWaitOp>(op)));
}

static bool isPrintable(Operation *op) {
  if (auto choice = dyn_cast<cf::SwitchOp>(op))
    return llvm::none_of(choice->getOperands().drop_front(), isNumbered);
  return !isa<affine::AffineMapAccessInterface, affine::AffineParallelOp>(op) ||
         hasPrintableMaps(op);
}

bool loopfuzz::isValidAndPrintable(ModuleOp module) {
  WalkResult walk = module->walk([](Operation *op) {
    auto choice = dyn_cast<scf::IndexSwitchOp>(op);
    return WalkResult(success(
        isPrintable(op) &&
        (!choice || llvm::all_of(choice.getCases(), isVerifiableCase))));
  });
  return !walk.wasInterrupted() && succeeded(verify(module));
}
