// RUN: loopfuzz repro %s
// OPEN: crash: replaceAllMemrefUsesWith should always succeed here in createPrivateMemRef
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: createPrivateMemRef asserts that all uses can be replaced, but the consumer also reads the buffer with memref.load.
//
// affine-loop-fusion must transform this input or decline it, and not crash.
//
// mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:456: Assertion `succeeded(res) && "replaceAllMemrefUsesWith should always succeed here"' failed.
//   #0 createPrivateMemRef mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:455
//   #1 GreedyFusion::performFusionsIntoDest mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1125
//   #2 GreedyFusion::fuseProducerConsumerNodes mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1173
//   #3 GreedyFusion::runGreedyFusion mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:831
//   #4 LoopFusion::runOnBlock mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1539
//   #5 LoopFusion::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1550
//   #6 LoopFusion::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1545

module {
  func.func @main(%arg0: memref<2xf32>, %arg1: index, %arg2: f32) {
    affine.for %arg3 = 0 to 2 {
      affine.store %arg2, %arg0[%arg3] : memref<2xf32>
    }
    affine.for %arg3 = 0 to 2 {
      %0 = memref.load %arg0[%arg1] : memref<2xf32>
      %1 = affine.load %arg0[0] : memref<2xf32>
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
