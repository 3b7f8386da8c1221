// What the GPU-mapping passes may assume, and where MLIR says so.

#ifndef LOOPFUZZ_DIALECTS_GPU_PRECONDITIONS_H
#define LOOPFUZZ_DIALECTS_GPU_PRECONDITIONS_H

#include "catalog/Entry.h"

namespace loopfuzz {

/// How many loops the options ask to map to blocks, and to threads.
std::array<unsigned, 2> countMappedLoops(const PassCall &call);

/// `convert-affine-for-to-gpu`. The comment on its entry point,
/// `convertAffineLoopNestToGPULaunch` in SCFToGPU.h, leaves the dependence
/// analysis and the sizes of grid and block to the caller, and wants the mapped
/// loops to be perfectly nested, with bounds independent of each other.
void mapsParallelNests(mlir::ModuleOp input, const PassCall &call,
                       Assumptions &assumptions);

/// For a pass that spreads a mapped `scf.forall` over the launch around it.
void distributesForalls(mlir::ModuleOp input, const PassCall &call,
                        Assumptions &assumptions);

/// `transform-interpreter`. GPUTransformOps.td says that the two ops that map
/// foralls alter the launch's sizes, and that `sync_after_distribute` decides
/// about barriers. GPUDeviceMappingAttr.td gives a warp's id to all its lanes,
/// a lane's to that lane of each warp, and lets a mask say who is active. A
/// script can do anything to private functions.
void resizesLaunches(mlir::ModuleOp input, const PassCall &call,
                     Assumptions &assumptions);

} // namespace loopfuzz

#endif // LOOPFUZZ_DIALECTS_GPU_PRECONDITIONS_H
