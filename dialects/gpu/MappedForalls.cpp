#include "dialects/gpu/MappedForalls.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace loopfuzz::interpreter {

bool isMappedTo(Operation *op, Processor processor) {
  auto loop = dyn_cast<scf::ForallOp>(op);
  if (!loop || !loop.getMappingAttr() || loop.getMappingAttr().empty())
    return false;
  Attribute mapping = loop.getMappingAttr()[0];
  switch (processor) {
  case Processor::Warpgroup:
    return isa<gpu::GPUWarpgroupMappingAttr>(mapping);
  case Processor::Warp:
    return isa<gpu::GPUWarpMappingAttr>(mapping);
  case Processor::Lane:
    return isa<gpu::GPULaneMappingAttr>(mapping);
  default:
    return isa<gpu::GPUBlockMappingAttr>(mapping) ==
           (processor == Processor::Block);
  }
}

std::optional<uint64_t> getMask(Operation *forall) {
  for (Attribute mapping : cast<scf::ForallOp>(forall).getMappingAttr())
    if (auto mask = dyn_cast<gpu::GPUMappingMaskAttr>(mapping))
      return mask.getMask();
  return std::nullopt;
}

/// Whether the op reads a buffer that nothing in `scope` can write.
static bool readsConstantMemory(Operation *op, Operation *scope) {
  auto onlyReads = [&](Operation *user) {
    return !scope->isAncestor(user) || isa<memref::DimOp>(user) ||
           hasSingleEffect<MemoryEffects::Read>(user);
  };
  auto isView = [](Operation *user) {
    return llvm::any_of(user->getResultTypes(), llvm::IsaPred<BaseMemRefType>);
  };
  return onlyReads(op) && llvm::all_of(op->getOperands(), [&](Value operand) {
           if (!isa<BaseMemRefType>(operand.getType()))
             return true;
           Operation *origin = operand.getDefiningOp();
           bool isRoot = origin ? isa<memref::AllocOp, memref::AllocaOp>(origin)
                                : isa<FunctionOpInterface>(
                                      operand.getParentBlock()->getParentOp());
           return isRoot && llvm::all_of(operand.getUsers(), onlyReads) &&
                  llvm::none_of(operand.getUsers(), isView);
         });
}

SmallVector<Operation *> findUnsharedOps(Operation *scope,
                                         Processor processor) {
  bool isBlock = processor == Processor::Block;
  SmallVector<Operation *> ops;
  scope->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op == scope)
      return WalkResult::advance();
    if (isMappedTo(op, processor))
      return WalkResult::skip();
    bool hasEffect = op->getNumRegions() == 0 && !isa<gpu::BarrierOp>(op) &&
                     !op->hasTrait<OpTrait::IsTerminator>() &&
                     !isMemoryEffectFree(op) && !readsConstantMemory(op, scope);
    if (hasEffect || isa<gpu::AllReduceOp, memref::GenericAtomicRMWOp>(op))
      ops.push_back(op);
    return WalkResult::advance();
  });
  scope->walk([&](Operation *op) {
    if (isa<gpu::GlobalIdOp>(op) ||
        (isBlock ? isa<gpu::BlockIdOp, gpu::GridDimOp>(op)
                 : isa<gpu::ThreadIdOp, gpu::BlockDimOp>(op)))
      llvm::append_range(ops, op->getUsers());
  });
  if (auto launch = dyn_cast<gpu::LaunchOp>(scope))
    for (gpu::KernelDim3 dims :
         {isBlock ? launch.getBlockIds() : launch.getThreadIds(),
          isBlock ? launch.getGridSize() : launch.getBlockSize()})
      for (Value dim : {dims.x, dims.y, dims.z})
        llvm::append_range(ops, dim.getUsers());
  return ops;
}

} // namespace loopfuzz::interpreter
