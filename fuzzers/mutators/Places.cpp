// Where an edit may go, and what it had better leave alone.

#include "fuzzers/mutators/Edits.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace loopfuzz;

static void collectOps(Operation *parent,
                       function_ref<bool(Operation *)> wanted,
                       SmallVectorImpl<Operation *> &found) {
  for (Region &region : parent->getRegions())
    for (Operation &op : region.getOps()) {
      if (wanted(&op))
        found.push_back(&op);
      if (op.getNumRegions() > 0 &&
          !op.hasTrait<OpTrait::IsIsolatedFromAbove>() &&
          !isa<scf::ReduceOp, scf::InParallelOp, memref::GenericAtomicRMWOp,
               gpu::AllReduceOp>(op))
        collectOps(&op, wanted, found);
    }
}

Operation *loopfuzz::pickOp(ProgramBuilder &b,
                            function_ref<bool(Operation *)> wanted) {
  SmallVector<Operation *, 64> found;
  for (func::FuncOp function : b.module.getOps<func::FuncOp>())
    collectOps(function, wanted, found);
  if (found.empty())
    return nullptr;
  Operation *op = b.random.pick(found);
  b.setInsertionPoint(op);
  return op;
}

static bool isDelicateWithin(OpOperand &use, unsigned &budget) {
  Operation *op = use.getOwner();
  unsigned position = use.getOperandNumber();
  if (budget == 0 || !isScalar(use.get().getType()))
    return true;
  --budget;
  if (isa<affine::AffineStoreOp, memref::StoreOp, memref::AtomicRMWOp>(op))
    return position > 0 || isPinned(op);
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
    return isa<scf::WhileOp>(op) || !loop.getTiedLoopRegionIterArg(&use);
  if (isa<scf::YieldOp>(op))
    return isa<scf::WhileOp>(op->getParentOp());
  if (isa<func::CallOp>(op))
    return use.get().getType().isIndex();
  if (isa<func::ReturnOp, affine::AffineYieldOp, scf::ReduceOp, scf::IfOp,
          affine::AffineIfOp, scf::IndexSwitchOp>(op))
    return false;
  StringRef name = op->getName().getStringRef();
  bool computes =
      isa<arith::ArithDialect>(op->getDialect())
          ? position == 0 || !(name.contains("div") || name.contains("rem"))
          : isa<affine::AffineMinOp, affine::AffineMaxOp>(op) ||
                (isa<affine::AffineApplyOp>(op) && position == 0);
  return !computes || llvm::any_of(op->getUses(), [&](OpOperand &next) {
    return isDelicateWithin(next, budget);
  });
}

bool loopfuzz::isDelicate(OpOperand &use) {
  unsigned budget = 32;
  return isDelicateWithin(use, budget);
}

bool loopfuzz::isDelicate(Value value) {
  return llvm::any_of(value.getUses(),
                      [](OpOperand &use) { return isDelicate(use); });
}

bool loopfuzz::isPinned(Operation *op) {
  if (isa<affine::AffineStoreOp, memref::StoreOp>(op))
    return llvm::any_of(op->getOperand(1).getUsers(),
                        llvm::IsaPred<memref::ReshapeOp>);
  return op->hasTrait<OpTrait::IsTerminator>() ||
         isa<memref::DeallocOp, memref::ReallocOp, memref::DmaStartOp,
             memref::DmaWaitOp, affine::AffineDmaStartOp,
             affine::AffineDmaWaitOp, gpu::BarrierOp>(op);
}
