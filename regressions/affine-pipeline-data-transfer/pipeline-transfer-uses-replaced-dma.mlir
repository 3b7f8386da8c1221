// RUN: loopfuzz repro %s
// OPEN: crash: heap-use-after-free in PipelineDataTransfer::runOnAffineForOp
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: doubleBuffer rebuilds every DMA on a buffer, so if two transfers share one, runOnAffineForOp goes on with an erased op from its list of pairs.
//
// affine-pipeline-data-transfer must transform this input or decline it, and not crash.
//
// AddressSanitizer: heap-use-after-free
//   #0 Operation::getName include/mlir/IR/Operation.h:119
//   #1 Operation::getRegisteredInfo include/mlir/IR/Operation.h:124
//   #2 Op::classof include/mlir/IR/OpDefinition.h:1698
//   #3 PipelineDataTransfer::runOnAffineForOp mlir/lib/Dialect/Affine/Transforms/PipelineDataTransfer.cpp:273
//   #4 PipelineDataTransfer::runOnOperation mlir/lib/Dialect/Affine/Transforms/PipelineDataTransfer.cpp:148

module attributes {memref.loaded} {
  func.func @main(%arg0: memref<2xi32>, %arg1: memref<2xi32, 1 : i32>, %arg2: index, %arg3: memref<2xi32>) {
    affine.for %arg4 = 0 to 2 {
      affine.dma_start %arg0[%arg2], %arg1[0], %arg3[symbol(%arg2)], %arg2 : memref<2xi32>, memref<2xi32, 1 : i32>, memref<2xi32>
      affine.dma_wait %arg3[symbol(%arg2)], %arg2 : memref<2xi32>
      affine.dma_start %arg0[%arg2], %arg1[0], %arg3[symbol(%arg2)], %arg2 : memref<2xi32>, memref<2xi32, 1 : i32>, memref<2xi32>
      affine.dma_wait %arg3[symbol(%arg2)], %arg2 : memref<2xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-pipeline-data-transfer))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
