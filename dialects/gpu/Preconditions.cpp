#include "dialects/gpu/Preconditions.h"

#include "dialects/gpu/MappedForalls.h"
#include "interpreter/Values.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace loopfuzz {

using affine::AffineForOp;
using interpreter::Processor;

std::array<unsigned, 2> countMappedLoops(const PassCall &call) {
  auto read = [&](StringRef option) {
    unsigned count = 1;
    llvm::to_integer(call.getOption(option).value_or("1"), count);
    return count;
  };
  return {read("gpu-block-dims"), read("gpu-thread-dims")};
}

void mapsParallelNests(ModuleOp input, const PassCall &call,
                       Assumptions &assumptions) {
  keepsPrivateFunctions(input, call, assumptions);
  auto [onBlocks, onThreads] = countMappedLoops(call);
  uint64_t depth = uint64_t(onBlocks) + onThreads;
  input.walk([&](AffineForOp outermost) {
    if (!isa<FunctionOpInterface>(outermost->getParentOp()))
      return;
    AffineForOp loop = outermost;
    for (uint64_t level = 0; loop && level < depth; ++level) {
      assumptions.parallelLoops.insert(loop);
      assumptions.nonEmptyLoops.insert(loop);
      for (Value bound : loop.getControlOperands())
        if (outermost.getRegion().isAncestor(bound.getParentRegion()))
          assumptions.unexecutedOps.insert(outermost);
      if (level + 1 < depth &&
          !llvm::hasSingleElement(loop.getBody()->without_terminator()))
        assumptions.unexecutedOps.insert(outermost);
      loop = dyn_cast<AffineForOp>(loop.getBody()->front());
    }
  });
}

void distributesForalls(ModuleOp input, const PassCall &call,
                        Assumptions &assumptions) {
  keepsPrivateFunctions(input, call, assumptions);
  assumptions.distributesForalls = true;
}

/// Whether a script whose blocks have these sizes gives each iteration of a
/// mapped forall to one processor.
static bool runsOnce(scf::ForallOp forall, int64_t threads, int64_t warpSize) {
  bool onWarps = isMappedTo(forall, Processor::Warp);
  if (std::optional<uint64_t> mask = interpreter::getMask(forall)) {
    int64_t trips = 1;
    for (int64_t end : forall.getStaticUpperBound())
      trips = std::min<int64_t>(trips * std::clamp<int64_t>(end, 0, 65), 65);
    if (isMappedTo(forall, Processor::Block) ||
        llvm::popcount(*mask) != trips ||
        llvm::bit_width(*mask) > threads / (onWarps ? warpSize : 1))
      return false;
  }
  Operation *outer = forall->getParentOfType<scf::ForallOp>();
  bool isNested = outer && isMappedTo(outer, Processor::Thread);
  if (isMappedTo(forall, Processor::Lane))
    return isNested ? isMappedTo(outer, Processor::Warp) : threads <= warpSize;
  return !isMappedTo(forall, Processor::Warpgroup) && !(onWarps && isNested);
}

void resizesLaunches(ModuleOp input, const PassCall &,
                     Assumptions &assumptions) {
  assumptions.distributesForalls = true;
  bool mapsBlocks = false, mapsThreads = false, synchronises = true;
  int64_t threads = 1, warpSize = 32;
  input.walk([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    mapsBlocks |= name == "transform.gpu.map_forall_to_blocks";
    if (name != "transform.gpu.map_nested_forall_to_threads")
      return;
    mapsThreads = true;
    if (auto sync = op->getAttrOfType<BoolAttr>("sync_after_distribute"))
      synchronises &= sync.getValue();
    if (auto size = op->getAttrOfType<IntegerAttr>("warp_size"))
      warpSize = std::max<int64_t>(size.getInt(), 1);
    if (auto dims = op->getAttrOfType<DenseI64ArrayAttr>("block_dims"))
      threads = interpreter::countElements(dims.asArrayRef());
  });
  input.walk([&](Operation *op) {
    auto forbid = [&](Processor processor) {
      assumptions.unexecutedOps.insert_range(findUnsharedOps(op, processor));
    };
    bool isLaunch = isa<gpu::LaunchOp>(op);
    if (mapsBlocks && isLaunch)
      forbid(Processor::Block);
    if (mapsThreads && (isLaunch || isMappedTo(op, Processor::Block)))
      forbid(Processor::Thread);
    // Each lane of a warp runs the warp's iteration.
    if (warpSize > 1 && isMappedTo(op, Processor::Warp))
      forbid(Processor::Lane);
    if ((isMappedTo(op, Processor::Block) ||
         isMappedTo(op, Processor::Thread)) &&
        !runsOnce(cast<scf::ForallOp>(op), threads, warpSize))
      assumptions.unexecutedOps.insert(op);
    if (synchronises || !isMappedTo(op, Processor::Thread))
      return;
    // Without barriers, a forall must be the last thing that a kernel does.
    Operation *parent = op->getParentOp();
    if (!op->getNextNode()->hasTrait<OpTrait::IsTerminator>() ||
        !(isa<gpu::LaunchOp>(parent) || isMappedTo(parent, Processor::Block)))
      assumptions.unexecutedOps.insert(op);
  });
}

} // namespace loopfuzz
