// RUN: loopfuzz repro %s
// OPEN: miscompile: canonicalize: dma-race
// OPEN: miscompile: canonicalize: unawaited-dma
// ON 22: passes
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: affine.dma_wait declares only a read of its tag and has no result, so any pass that removes dead code erases it, and the code after it races with the transfer.
//
// expand-strided-metadata must keep what this input computes.
// Found on MLIR 24.0.0, without its assertions or coverage.
//
// @main: after the pass, 'memref.dealloc' at line 5 writes element 0 during a DMA transfer of it
//   argument 0: memref<2xi32> = [-15, -11]
//   argument 1: memref<2xi32> = [2, 6]
//   argument 2: index = 1

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: memref<2xi32>, %arg2: index) {
    affine.dma_start %arg0[0], %arg0[%arg2], %arg1[0], %arg2 : memref<2xi32>, memref<2xi32>, memref<2xi32>
    affine.dma_wait %arg1[0], %arg2 : memref<2xi32>
    memref.dealloc %arg0 : memref<2xi32>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(expand-strided-metadata))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
