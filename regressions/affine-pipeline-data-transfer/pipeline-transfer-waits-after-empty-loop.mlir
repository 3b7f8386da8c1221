// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-pipeline-data-transfer: mishandles an empty affine.for
// OPEN: miscompile: affine-pipeline-data-transfer: unawaited-dma
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: affineForOpBodySkew mishandles a trip count of 0: it emits an epilogue that runs the shifted ops once, here a wait for a DMA that never started.
// WAS OPEN: miscompile: affine-pipeline-data-transfer: rewrites affine.dma_start; with dynamic or empty ranges
//
// affine-pipeline-data-transfer must keep what this input computes.
//
// @main: after the pass, 'affine.dma_wait' at line 5 accesses [1, 5] of a memref with sizes [2, 2]
//   argument 0: memref<2xi32> = [1, 2]
//   argument 1: memref<?xi32, 1 : i32> with sizes [6] = [21, 22, 23, 24, 25, 26]
//   argument 2: index = 4
//   argument 3: index = 5
//   argument 4: memref<2xi32> = [81, 82]

module attributes {memref.loaded} {
  func.func @main(%arg0: memref<2xi32>, %arg1: memref<?xi32, 1 : i32>, %arg2: index, %arg3: index, %arg4: memref<2xi32>) {
    affine.for %arg5 = 0 to 0 {
      affine.dma_start %arg0[%arg2 * 3], %arg1[0], %arg4[symbol(%arg3)], %arg2 : memref<2xi32>, memref<?xi32, 1 : i32>, memref<2xi32>
      affine.dma_wait %arg4[symbol(%arg3)], %arg2 : memref<2xi32>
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
