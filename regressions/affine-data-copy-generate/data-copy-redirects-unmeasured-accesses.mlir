// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-data-copy-generate: wrong stores; with vector accesses
// OPEN: miscompile: affine-data-copy-generate: mishandles affine.dma_start
// OPEN: miscompile: affine-data-copy-generate: out-of-bounds; with vector accesses
// OPEN: miscompile: affine-data-copy-generate: mishandles vector.extract
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: affineDataCopyGenerate sizes the buffer from affine.load and affine.store alone, but generateCopy also redirects vector accesses and DMAs to it.
// WAS OPEN: miscompile: affine-data-copy-generate: adds ops; with vector accesses
// WAS OPEN: miscompile: affine-data-copy-generate: rewrites affine.dma_start; with non-affine accesses
//
// affine-data-copy-generate must keep what this input computes.
//
// @main: result 0[1] should be 22, but is poison
//   argument 0: f32 = 5
//   argument 1: memref<2xf32> = [21, 22]

module {
  func.func @main(%arg0: f32, %arg1: memref<2xf32>) -> vector<2xf32> {
    affine.store %arg0, %arg1[0] : memref<2xf32>
    %0 = affine.vector_load %arg1[0] : memref<2xf32>, vector<2xf32>
    return %0 : vector<2xf32>
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-data-copy-generate))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
