// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-pipeline-data-transfer: dma-race
// ON 22: open
// ON 23: hidden
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: findMatchingStartFinishInsts checks the source only against outgoing DMAs, so the next transfer starts before this iteration's store to its source.
// WAS OPEN: miscompile: affine-pipeline-data-transfer: rewrites affine.dma_start; with non-affine accesses; dma-race
//
// affine-pipeline-data-transfer must keep what this input computes.
//
// @main: after the pass, 'affine.store' at line 6 writes element 2 during a DMA transfer of it
//   argument 0: memref<3xi32> = [9, 12, 15]
//   argument 1: i32 = 1
//   argument 2: memref<2xi32, 1 : i32> = [43, 46]
//   argument 3: index = 1
//   argument 4: index = 1
//   argument 5: memref<2xi32> = [33, 36]

module attributes {memref.loaded} {
  func.func @main(%arg0: memref<3xi32>, %arg1: i32, %arg2: memref<2xi32, 1 : i32>, %arg3: index, %arg4: index, %arg5: memref<2xi32>) {
    affine.for %arg6 = 0 to 2 {
      affine.dma_start %arg0[%arg3 + 1], %arg2[0], %arg5[symbol(%arg4)], %arg3 : memref<3xi32>, memref<2xi32, 1 : i32>, memref<2xi32>
      affine.dma_wait %arg5[symbol(%arg4)], %arg3 : memref<2xi32>
      affine.store %arg1, %arg0[%arg3 + 1] : memref<3xi32>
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
