// RUN: loopfuzz repro %s
// OPEN: crash: non-constant number of elts in local buffer in createPrivateMemRef
// ON 22: open
// ON 23: open
// ON 24: open as crash: SEGV in AffineMap::getNumSymbols
// SIGNATURES: 2
// CAUSE: createPrivateMemRef asserts that the producer's region has a constant size, although the analysis may find none, as for a floordiv subscript of a dynamic memref.
//
// affine-loop-fusion must transform this input or decline it, and not crash.
//
// mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:383: Assertion `numElements && "non-constant number of elts in local buffer"' failed.
//   #0 createPrivateMemRef mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:383
//   #1 GreedyFusion::performFusionsIntoDest mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1125
//   #2 GreedyFusion::fuseProducerConsumerNodes mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1173
//   #3 GreedyFusion::runGreedyFusion mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:831
//   #4 LoopFusion::runOnBlock mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1539
//   #5 LoopFusion::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1550
//   #6 LoopFusion::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1545

module {
  func.func @main(%arg0: memref<?xi32>, %arg1: i32) {
    affine.for %arg2 = 0 to 3 {
      %0 = affine.apply affine_map<(d0) -> (d0 floordiv 2)>(%arg2)
      affine.store %arg1, %arg0[%0] : memref<?xi32>
    }
    affine.for %arg2 = 1 to 2 {
      affine.for %arg3 = 1 to 2 {
        %0 = affine.load %arg0[%arg2 mod 2] : memref<?xi32>
      }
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
