// What each pass may assume, and where MLIR says so. A pass without one of
// these gets the default `Assumptions`, which are safe for any pass.

#ifndef LOOPFUZZ_HARNESS_INTERPRETER_PRECONDITIONS_H
#define LOOPFUZZ_HARNESS_INTERPRETER_PRECONDITIONS_H

#include "harness/interpreter/Assumptions.h"

namespace loopfuzz::preconditions {

/// For a pass that looks at one function at a time, and never at its callers.
/// The others below include this, unless they say otherwise.
void keepsPrivateFunctions(mlir::ModuleOp input, const PassCall &call,
                           Assumptions &assumptions);

/// `convert-affine-for-to-gpu`. The comment on its entry point,
/// `convertAffineLoopNestToGPULaunch` in SCFToGPU.h, leaves the dependence
/// analysis and the sizes of grid and block to the caller, and wants the mapped
/// loops to be perfectly nested, with bounds independent of each other.
void mapsParallelNests(mlir::ModuleOp input, const PassCall &call,
                       Assumptions &assumptions);

/// `affine-parallelize` and `affine-super-vectorize`. Their options
/// `parallel-reductions` and `vectorize-reductions`, in the affine dialect's
/// Passes.td, opt in to reassociation.
void reassociatesOnRequest(mlir::ModuleOp input, const PassCall &call,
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

/// What the catalog lets these passes assume about `input`.
Assumptions gather(mlir::ModuleOp input, llvm::ArrayRef<PassCall> passes);

} // namespace loopfuzz::preconditions

#endif // LOOPFUZZ_HARNESS_INTERPRETER_PRECONDITIONS_H
