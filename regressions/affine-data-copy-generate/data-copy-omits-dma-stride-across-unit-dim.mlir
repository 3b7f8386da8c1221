// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-data-copy-generate: wrong stores; under generate-dma
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: getMultiLevelStrides asks for a stride only if the very next outer dimension of the region is longer than 1, so a unit dimension in between makes the DMA contiguous.
//
// affine-data-copy-generate must keep what this input computes.
//
// @main: argument 0[0, 0, 1] should be 25, but is -3
//   argument 0: memref<2x1x2xi32> = [21, 25, 29, 33]
//   argument 1: i32 = -3
//   argument 2: index = -1

module {
  func.func @main(%arg0: memref<2x1x2xi32>, %arg1: i32, %arg2: index) {
    affine.for %arg3 = 0 to 2 {
      affine.store %arg1, %arg0[%arg2 + %arg3 + 1, 0, 0] : memref<2x1x2xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-data-copy-generate{generate-dma=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
