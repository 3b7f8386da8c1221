// RUN: loopfuzz repro %s
// OPEN: crash: idx < size() in createPrivateMemRef
// ON 22: open
// ON 23: open
// ON 24: open as crash: SEGV in AffineMap::getNumSymbols
// SIGNATURES: 2
// CAUSE: createPrivateMemRef reads the first of the region's lower bounds, but a memref of rank 0 has none.
//
// affine-loop-fusion must transform this input or decline it, and not crash.
//
// include/llvm/ADT/SmallVector.h:297: Assertion `idx < size()' failed.
//   #0 llvm::SmallVectorTemplateCommon::operator include/llvm/ADT/SmallVector.h:297
//   #1 createPrivateMemRef mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:0
//   #2 GreedyFusion::performFusionsIntoDest mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1125
//   #3 GreedyFusion::fuseProducerConsumerNodes mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1173
//   #4 GreedyFusion::runGreedyFusion mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:831
//   #5 LoopFusion::runOnBlock mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1539
//   #6 LoopFusion::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1550
//   #7 LoopFusion::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1545

module {
  func.func @main(%arg0: memref<i32>, %arg1: i32) {
    affine.for %arg2 = 1 to 2 {
      affine.store %arg1, %arg0[] : memref<i32>
    }
    affine.for %arg2 = 0 to 2 {
      affine.for %arg3 = 0 to 2 {
        %0 = affine.load %arg0[] : memref<i32>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-fusion{maximal=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
