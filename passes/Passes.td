#ifndef LOOPFUZZ_PASSES_PASSES_TD
#define LOOPFUZZ_PASSES_PASSES_TD

include "mlir/Pass/PassBase.td"

def AffineToGPULaunchPass
    : Pass<"convert-affine-to-gpu-launch", "::mlir::func::FuncOp"> {
  let summary = "Map parallel affine loop nests to gpu.launch";
  let description = [{
    Maps the outer loops of each `affine.for` nest to blocks and the next ones
    to threads. Integer reductions, and float reductions with `reassoc`, become
    atomics. If a nest is too shallow, is not provably parallel or carries any
    other value, the pass fails and leaves the function as it was.
  }];
  let options = [
    Option<"numBlockDims", "gpu-block-dims", "unsigned", "1u",
           "Number of loops to map to blocks">,
    Option<"numThreadDims", "gpu-thread-dims", "unsigned", "1u",
           "Number of loops to map to threads">
  ];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::gpu::GPUDialect",
    "::mlir::memref::MemRefDialect", "::mlir::scf::SCFDialect"
  ];
}

def AffineCFGPass : Pass<"affine-cfg", "::mlir::func::FuncOp"> {
  let summary = "Raise memref accesses and scf control flow to affine";
  let description = [{
    Raises each `memref.load`, `memref.store`, `scf.for`, `scf.if` and
    `scf.parallel` whose subscripts, bounds or condition are affine functions of
    induction variables and symbols. Pure computations are hoisted where that
    makes them symbols.
  }];
  let dependentDialects = [
    "::mlir::affine::AffineDialect", "::mlir::arith::ArithDialect"
  ];
}

def FoldMemRefDimPass : Pass<"fold-memref-dim", "::mlir::func::FuncOp"> {
  let summary = "Fold memref.dim through allocations, views and casts";
  let description = [{
    Replaces each `memref.dim` of a constant dimension by the size that the
    memref was made with, through any chain of views and casts.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

def MapForallPass : Pass<"gpu-map-forall", "::mlir::func::FuncOp"> {
  let summary = "Map scf.forall to the blocks and threads of a gpu.launch";
  let description = [{
    Distributes each `scf.forall` that has a block or thread mapping over the
    enclosing `gpu.launch`, or over a new one, and adds the barriers that keep
    the order of the code around it. If one of them cannot be mapped, the pass
    fails and leaves the function as it was.
  }];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::gpu::GPUDialect",
    "::mlir::memref::MemRefDialect"
  ];
}

#endif // LOOPFUZZ_PASSES_PASSES_TD
