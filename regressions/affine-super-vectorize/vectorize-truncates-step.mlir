// RUN: loopfuzz repro %s
// OPEN: crash: step has to be a positive integer constant in vectorizeAffineForOp
// ON 22: open
// ON 23: open
// ON 24: open as invalid-ir: affine-super-vectorize: expected step to be a positive integer got N
// SIGNATURES: 2
// CAUSE: vectorizeAffineForOp keeps the new step in an unsigned, so a multiple of 2^32 becomes 0.
//
// affine-super-vectorize must transform this input or decline it, and not crash.
//
// mlir/lib/Dialect/Affine/IR/AffineOps.cpp:2191: Assertion `step > 0 && "step has to be a positive integer constant"' failed.
//   #0 affine::AffineForOp::build mlir/lib/Dialect/Affine/IR/AffineOps.cpp:2191
//   #1 affine::AffineForOp::create include/mlir/Dialect/Affine/IR/AffineOps.cpp.inc:1565
//   #2 vectorizeAffineForOp mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1386
//   #3 vectorizeOneOperation mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1547
//   #4 vectorizeLoopNest mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1625
//   #5 vectorizeLoopNest mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1623
//   #6 vectorizeRootMatch mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1670
//   #7 vectorizeLoops mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1769
//   #8 Vectorize::runOnOperation mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1822

module {
  func.func @main() {
    affine.for %arg0 = 0 to 2 {
      affine.for %arg1 = 0 to 2 step 4294967296 {
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2,4}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
