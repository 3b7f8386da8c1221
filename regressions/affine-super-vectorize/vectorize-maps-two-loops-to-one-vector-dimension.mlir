// RUN: loopfuzz repro %s
// OPEN: crash: permutationMap already has an entry along dim in makePermutationMap
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: With 2-D vectors on a nest of three loops, makePermutationMap finds two indices of a load for one vector dimension, and asserts.
//
// affine-super-vectorize must transform this input or decline it, and not crash.
//
// mlir/lib/Dialect/Vector/Utils/VectorUtils.cpp:143: Assertion `perm[kvp.second] == getAffineConstantExpr(0, context) && "permutationMap already has an entry along dim"' failed.
//   #0 makePermutationMap mlir/lib/Dialect/Vector/Utils/VectorUtils.cpp:142
//   #1 makePermutationMap mlir/lib/Dialect/Vector/Utils/VectorUtils.cpp:192
//   #2 vectorizeAffineLoad mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1246
//   #3 vectorizeOneOperation mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1543
//   #4 vectorizeLoopNest mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1625
//   #5 vectorizeLoopNest mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1623
//   #6 vectorizeRootMatch mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1670
//   #7 vectorizeLoops mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1769
//   #8 Vectorize::runOnOperation mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1822

module {
  func.func @main(%arg0: memref<2x2xf32>) {
    affine.for %arg1 = 0 to 2 {
      affine.for %arg2 = 0 to 2 {
        affine.for %arg3 = 0 to 2 {
          %0 = affine.load %arg0[%arg2, %arg3] : memref<2x2xf32>
          %1 = arith.index_cast %arg2 : index to i32
        }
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
