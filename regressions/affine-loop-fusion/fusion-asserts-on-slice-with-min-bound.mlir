// RUN: loopfuzz repro %s
// OPEN: crash: expected single result bound map in getConstDifference
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: buildSliceTripCountMap passes a slice's bounds to getConstDifference, which asserts that each has one result, although an upper bound may be the minimum of several.
//
// affine-loop-fusion must transform this input or decline it, and not crash.
//
// mlir/lib/Dialect/Affine/Analysis/Utils.cpp:1801: Assertion `ubMap.getNumResults() == 1 && "expected single result bound map"' failed.
//   #0 getConstDifference mlir/lib/Dialect/Affine/Analysis/Utils.cpp:1801
//   #1 affine::buildSliceTripCountMap mlir/lib/Dialect/Affine/Analysis/Utils.cpp:1846
//   #2 affine::getComputationSliceState mlir/lib/Dialect/Affine/Analysis/Utils.cpp:1942
//   #3 affine::getComputationSliceState mlir/lib/Dialect/Affine/Analysis/Utils.cpp:1960
//   #4 affine::computeSliceUnion mlir/lib/Dialect/Affine/Analysis/Utils.cpp:1675
//   #5 affine::canFuseLoops mlir/lib/Dialect/Affine/Utils/LoopFusionUtils.cpp:339
//   #6 GreedyFusion::fuseWithSiblingNodes mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1254
//   #7 GreedyFusion::fuseSiblingNodes mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1195
//   #8 GreedyFusion::runGreedyFusion mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:832
//   #9 LoopFusion::runOnBlock mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1539
//   #10 LoopFusion::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1550
//   #11 LoopFusion::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1545

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: i32, %arg2: index) {
    affine.for %arg3 = 0 to %arg2 {
      %1 = affine.load %arg0[%arg3] : memref<2xi32>
    }
    %0 = affine.for %arg3 = 0 to %arg2 iter_args(%arg4 = %arg1) -> (i32) {
      %1 = affine.load %arg0[%arg3 floordiv 2] : memref<2xi32>
      %2 = arith.addi %arg4, %arg1 : i32
      affine.yield %2 : i32
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-fusion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
