// RUN: loopfuzz repro %s
// OPEN: crash: out-of-memory in GreedyFusion::performFusionsIntoDest
// ON 22: open
// ON 23: open
// ON 24: open as crash: out-of-memory in GreedyFusion::fuseProducerConsumerNodes
// SIGNATURES: 2
// CAUSE: performFusionsIntoDest subtracts the surrounding loops from a depth that getInnermostCommonLoopDepth counts only up to a gpu.launch, so the unsigned result wraps and sizes a vector.
//
// affine-loop-fusion must transform this input or decline it, and not crash.
//
// AddressSanitizer: out-of-memory
//   #0 ___interceptor_malloc
//   #1 GreedyFusion::performFusionsIntoDest mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:991
//   #2 GreedyFusion::fuseProducerConsumerNodes mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1173
//   #3 GreedyFusion::runGreedyFusion mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:831
//   #4 LoopFusion::runOnBlock mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1539
//   #5 LoopFusion::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1550
//   #6 LoopFusion::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1545

module {
  func.func @main(%arg0: index, %arg1: index, %arg2: i32, %arg3: memref<i32>) {
    affine.for %arg4 = 0 to 2 {
      affine.for %arg5 = 0 to 2 {
        affine.store %arg2, %arg3[] : memref<i32>
      }
      affine.for %arg5 = 0 to 2 {
        gpu.launch blocks(%arg6, %arg7, %arg8) in (%arg12 = %arg0, %arg13 = %arg1, %arg14 = %arg1) threads(%arg9, %arg10, %arg11) in (%arg15 = %arg1, %arg16 = %arg1, %arg17 = %arg1) {
          %0 = affine.load %arg3[] : memref<i32>
          gpu.terminator
        }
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
