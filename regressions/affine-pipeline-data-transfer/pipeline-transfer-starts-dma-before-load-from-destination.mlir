// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-pipeline-data-transfer: dma-race
// ON 22: open
// ON 23: hidden
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: The pass starts each transfer an iteration early, although the body reads the destination before its dma_start, and so reads it while the transfer runs.
//
// affine-pipeline-data-transfer must keep what this input computes.
//
// @main: after the pass, 'affine.load' at line 4 reads element 0 during a DMA transfer of it
//   argument 0: memref<2xi32> = [-17, -11]
//   argument 1: index = 1
//   argument 2: memref<2xi32, 1 : i32> = [17, 23]
//   argument 3: memref<2xi32> = [34, 40]

module attributes {memref.loaded} {
  func.func @main(%arg0: memref<2xi32>, %arg1: index, %arg2: memref<2xi32, 1 : i32>, %arg3: memref<2xi32>) {
    affine.for %arg4 = 0 to 2 {
      %0 = affine.load %arg2[0] : memref<2xi32, 1 : i32>
      affine.dma_start %arg0[%arg1], %arg2[0], %arg3[0], %arg1 : memref<2xi32>, memref<2xi32, 1 : i32>, memref<2xi32>
      affine.dma_wait %arg3[0], %arg1 : memref<2xi32>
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
