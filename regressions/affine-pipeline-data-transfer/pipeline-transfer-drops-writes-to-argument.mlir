// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-pipeline-data-transfer: mishandles affine.dma_start
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: findMatchingStartFinishInsts takes a buffer without users outside the loop for dead, even a function argument, so doubleBuffer diverts its writes to a temporary.
// WAS OPEN: miscompile: affine-pipeline-data-transfer: rewrites affine.dma_start; with non-affine accesses
//
// affine-pipeline-data-transfer must keep what this input computes.
//
// @main: argument 1[0] should be 8, but is 20
//   argument 0: memref<4xi32> = [3, 8, 13, 18]
//   argument 1: memref<2xi32, 1 : i32> = [20, 25]
//   argument 2: memref<2xi32> = [37, 42]
//   argument 3: index = 1

module attributes {memref.loaded} {
  func.func @main(%arg0: memref<4xi32>, %arg1: memref<2xi32, 1 : i32>, %arg2: memref<2xi32>, %arg3: index) {
    affine.for %arg4 = 0 to 2 {
      affine.dma_start %arg0[%arg3], %arg1[0], %arg2[0], %arg3, %arg3, %arg3 : memref<4xi32>, memref<2xi32, 1 : i32>, memref<2xi32>
      affine.dma_wait %arg2[0], %arg3 : memref<2xi32>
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
