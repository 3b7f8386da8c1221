#include "passes/ForallKernels.h"

#include "passes/Buffers.h"
#include "passes/Launch.h"
#include "passes/Traversal.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace loopfuzz;

static bool isMappedForall(Operation *op) {
  auto forall = dyn_cast<scf::ForallOp>(op);
  return forall && forall.getMapping() && !forall.getMapping()->empty();
}

static LogicalResult readMapping(MappedForall &forall) {
  scf::ForallOp op = forall.op;
  if (op.getNumResults() != 0)
    return op.emitOpError("has shared outputs; bufferize it first");
  for (auto [dim, attribute] : llvm::enumerate(*op.getMapping())) {
    if (!isa<gpu::GPUBlockMappingAttr, gpu::GPUThreadMappingAttr>(attribute))
      return op.emitOpError("is mapped to neither blocks nor threads: ")
             << attribute;
    auto target = cast<DeviceMappingAttrInterface>(attribute);
    ForallMapping &mapping = isa<gpu::GPUBlockMappingAttr>(attribute)
                                 ? forall.blocks
                                 : forall.threads;
    if (mapping && mapping.isLinear != target.isLinearMapping())
      return op.emitOpError("mixes linear and three-dimensional mappings");
    if (llvm::is_contained(llvm::make_first_range(mapping.dims),
                           target.getRelativeIndex()))
      return op.emitOpError("maps two dimensions to ") << attribute;
    mapping.isLinear = target.isLinearMapping();
    mapping.dims.emplace_back(target.getRelativeIndex(), dim);
    llvm::sort(mapping.dims);
  }
  return success();
}

namespace {
class KernelChecker {
public:
  /// `root` is a launch, or a mapped forall outside any.
  KernelChecker(Operation *root, Buffers &buffers)
      : root(root), buffers(buffers) {
    kernel.launch = dyn_cast<gpu::LaunchOp>(root);
  }
  /// Appends the kernel, and those of the launches in it.
  LogicalResult run(std::vector<ForallKernel> &kernels);

private:
  const MappedForall *getEnclosingForall(Operation *op);
  LogicalResult addForall(scf::ForallOp op);
  LogicalResult visit(Operation *op);
  LogicalResult classifySerialCode();
  bool actsPerId(Operation *op, bool forThreads);
  DenseSet<Operation *> findVaryingOps(bool forThreads);
  LogicalResult checkUniform(bool forThreads);
  LogicalResult checkBlocksNeedNoBarrier();

  Operation *root;
  Buffers &buffers;
  ForallKernel kernel;
  DenseMap<Operation *, unsigned> forallPositions;
  /// The ops that have a thread forall in them.
  DenseSet<Operation *> holders;
  /// The ops under the root, outside nested launches.
  SmallVector<Operation *> ops;
};
} // namespace

/// The innermost mapped forall that is or holds `op`.
const MappedForall *KernelChecker::getEnclosingForall(Operation *op) {
  for (; op != root->getParentOp(); op = op->getParentOp())
    if (auto known = forallPositions.find(op); known != forallPositions.end())
      return &kernel.foralls[known->second];
  return nullptr;
}

LogicalResult KernelChecker::addForall(scf::ForallOp op) {
  MappedForall forall{op};
  if (failed(readMapping(forall)))
    return failure();
  const MappedForall *outer = getEnclosingForall(op);
  if (outer && (outer->threads || forall.blocks))
    return op.emitOpError("is nested in a mapped forall, which only a thread "
                          "forall in a block forall may be");
  for (Operation *holder = op; forall.threads && holder != root;) {
    holder = holder->getParentOp();
    holders.insert(holder);
    if (holder != root && !isMappedForall(holder) &&
        !isa<scf::ForOp, scf::IfOp, scf::WhileOp, scf::IndexSwitchOp,
             scf::ExecuteRegionOp, affine::AffineForOp, affine::AffineIfOp,
             memref::AllocaScopeOp>(holder))
      return op.emitOpError("needs a barrier, which cannot stand in ")
             << holder->getName();
  }
  forallPositions[op] = kernel.foralls.size();
  kernel.foralls.push_back(forall);
  return success();
}

LogicalResult KernelChecker::visit(Operation *op) {
  ops.push_back(op);
  if (isMappedForall(op))
    return addForall(cast<scf::ForallOp>(op));
  if (!isBoundToItsLaunch(op))
    return success();
  // Threads that have different numbers of iterations cannot meet in them.
  const MappedForall *forall = getEnclosingForall(op);
  if (forall && (!kernel.launch || isa<gpu::LaunchOp>(op) ||
                 (forall->threads && !isPure(op))))
    return op->emitOpError("cannot stand in a mapped forall");
  return success();
}

//===----------------------------------------------------------------------===//
// A new launch: code that ran once is now reached by every thread
//===----------------------------------------------------------------------===//

/// Whether `op` allocates what a workgroup attribution can stand for.
static bool isShareable(Operation *op, Operation *blockForall) {
  if (!isa<memref::AllocOp, memref::AllocaOp>(op) ||
      op->getParentOp() != blockForall)
    return false;
  auto type = cast<MemRefType>(op->getResult(0).getType());
  // Given this deallocation, there is no other one through an alias.
  auto frees = [&](Operation *user) {
    return isa<memref::DeallocOp>(user) && user->getBlock() == op->getBlock();
  };
  return type.hasStaticShape() && type.getLayout().isIdentity() &&
         (!type.getMemorySpace() ||
          gpu::GPUDialect::hasWorkgroupMemoryAddressSpace(type)) &&
         (isa<memref::AllocaOp>(op) || llvm::any_of(op->getUsers(), frees));
}

LogicalResult KernelChecker::classifySerialCode() {
  DenseSet<Operation *> shared;
  for (Operation *op : ops) {
    if (!holders.contains(op->getParentOp()) || holders.contains(op) ||
        isMappedForall(op) || op->hasTrait<OpTrait::IsTerminator>() ||
        onlyReads(op))
      continue;
    if (isShareable(op, root)) {
      shared.insert(op);
      kernel.sharedAllocations.push_back(op);
    } else if (!op->use_empty()) {
      return op->emitOpError("has side effects, so one thread must run it, but "
                             "all threads need its result");
    } else if (!isa<memref::DeallocOp>(op) ||
               !shared.contains(op->getOperand(0).getDefiningOp())) {
      kernel.serialOps.push_back(op);
    }
  }
  return success();
}

//===----------------------------------------------------------------------===//
// An existing launch: ids can share a forall only if they all see the same one
//===----------------------------------------------------------------------===//

/// Whether `op` may give each thread, or each block, a result of its own.
bool KernelChecker::actsPerId(Operation *op, bool forThreads) {
  if (isBoundToItsLaunch(op))
    return !isa<gpu::BarrierOp, gpu::TerminatorOp, gpu::BlockDimOp,
                gpu::GridDimOp>(op) &&
           !(forThreads ? isa<gpu::BlockIdOp>(op) : isa<gpu::ThreadIdOp>(op));
  // An iteration of a forall belongs to one id, and so does all that it makes.
  const MappedForall *forall = getEnclosingForall(op);
  if (forall && (forall->threads || !forThreads))
    return false;
  SmallVector<MemoryUse> uses;
  return isa<memref::AllocOp, memref::AllocaOp, memref::ReallocOp,
             memref::AtomicRMWOp, memref::GenericAtomicRMWOp>(op) ||
         failed(getMemoryUses(op, uses));
}

/// The ops whose operands, results or control flow may differ between ids.
DenseSet<Operation *> KernelChecker::findVaryingOps(bool forThreads) {
  gpu::LaunchOp launch = kernel.launch;
  SmallVector<Operation *> worklist;
  auto addUsers = [&](ValueRange values) {
    for (Value value : values)
      llvm::append_range(worklist, value.getUsers());
  };
  addUsers(getAxes(forThreads ? launch.getThreadIds() : launch.getBlockIds()));
  if (forThreads)
    addUsers(launch.getPrivateAttributions());
  else if (launch.hasClusterSize())
    addUsers(getAxes(*launch.getClusterIds()));
  for (Operation *op : ops)
    if (actsPerId(op, forThreads))
      worklist.push_back(op);

  DenseSet<Operation *> varying;
  while (!worklist.empty()) {
    Operation *op = worklist.pop_back_val();
    if (!varying.insert(op).second || op == root)
      continue;
    if (op->hasTrait<OpTrait::IsTerminator>())
      worklist.push_back(op->getParentOp());
    addUsers(op->getResults());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        addUsers(block.getArguments());
  }
  return varying;
}

LogicalResult KernelChecker::checkUniform(bool forThreads) {
  DenseSet<Operation *> varying = findVaryingOps(forThreads);
  for (MappedForall &forall : kernel.foralls) {
    if (!(forThreads ? forall.threads : forall.blocks))
      continue;
    Operation *cause = nullptr;
    for (Operation *op = forall.op; op != root->getParentOp();
         op = op->getParentOp())
      if (varying.contains(op))
        cause = op;
    forall.op->walk([&](Operation *op) {
      if (!cause && varying.contains(op))
        cause = op;
    });
    if (!cause)
      continue;
    InFlightDiagnostic error =
        forall.op.emitOpError("cannot be shared between the ")
        << (forThreads ? "threads" : "blocks") << " of its launch";
    error.attachNote(cause->getLoc()) << "it matters which of them run this";
    return error;
  }
  return success();
}

/// Blocks cannot wait for each other, so nothing else in the launch may touch
/// what a block forall writes, or write what it reads.
LogicalResult KernelChecker::checkBlocksNeedNoBarrier() {
  auto refuse = [](Operation *op) {
    return op->emitOpError("would need a barrier between blocks");
  };
  // Per buffer: the block forall that uses it, or null for the code outside.
  struct Usage {
    Operation *user;
    bool isWritten = false, isShared = false;
  };
  DenseMap<Value, Usage> usages;
  OverlapFinder overlaps;
  Operation *overlapping = nullptr;
  DenseSet<Operation *> users;
  for (Operation *op : ops) {
    Operation *user = kernel.launch.getBody().findAncestorOpInRegion(*op);
    const MappedForall *forall = getEnclosingForall(op);
    if (forall && forall->blocks && forall->op == op &&
        (user != op || !kernel.launch.getBody().hasOneBlock()))
      return refuse(op);
    forall = getEnclosingForall(user);
    if (!forall || !forall->blocks)
      user = nullptr;

    SmallVector<MemoryUse> uses;
    if (!isa<gpu::BarrierOp>(op) && failed(getMemoryUses(op, uses)))
      uses.push_back({op, Value(), /*writes=*/true});
    for (MemoryUse &use : uses) {
      Buffer buffer = buffers.lookup(use.memref);
      Usage &usage = usages.try_emplace(buffer.root, Usage{user}).first->second;
      usage.isWritten |= use.writes;
      usage.isShared |= usage.user != user;
      users.insert(user);
      if (overlaps.add(use, buffer))
        overlapping = op;
      if ((usage.isWritten && usage.isShared) ||
          (overlapping && users.size() > 1))
        return refuse(user ? user : op);
    }
  }
  return success();
}

LogicalResult KernelChecker::run(std::vector<ForallKernel> &kernels) {
  bool isValid =
      kernel.launch || succeeded(addForall(cast<scf::ForallOp>(root)));
  walkInOrder(root->getRegion(0), [&](Operation *op) -> Operation * {
    isValid = isValid && succeeded(visit(op));
    if (!isValid || !isa<gpu::LaunchOp>(op))
      return op;
    isValid = succeeded(KernelChecker(op, buffers).run(kernels));
    return nullptr;
  });
  if (!isValid || kernel.foralls.empty())
    return success(isValid);

  if (!kernel.launch) {
    isValid = succeeded(classifySerialCode());
  } else {
    auto isShared = [&](gpu::KernelDim3 size, ForallMapping MappedForall::*to) {
      return !llvm::all_of(getAxes(size), [](Value axis) {
        return isOneInteger(axis);
      }) && llvm::any_of(kernel.foralls, [&](MappedForall &forall) {
        return bool(forall.*to);
      });
    };
    if (isShared(kernel.launch.getBlockSizeOperandValues(),
                 &MappedForall::threads))
      isValid = succeeded(checkUniform(/*forThreads=*/true));
    if (isValid && isShared(kernel.launch.getGridSizeOperandValues(),
                            &MappedForall::blocks))
      isValid = succeeded(checkUniform(/*forThreads=*/false)) &&
                succeeded(checkBlocksNeedNoBarrier());
  }
  kernels.push_back(std::move(kernel));
  return success(isValid);
}

LogicalResult loopfuzz::findForallKernels(func::FuncOp function,
                                          std::vector<ForallKernel> &kernels) {
  Buffers buffers(function);
  bool isValid = true;
  walkInOrder(function.getBody(), [&](Operation *op) -> Operation * {
    if (!isa<gpu::LaunchOp>(op) && !isMappedForall(op))
      return op;
    isValid &= succeeded(KernelChecker(op, buffers).run(kernels));
    return nullptr;
  });
  return success(isValid);
}
