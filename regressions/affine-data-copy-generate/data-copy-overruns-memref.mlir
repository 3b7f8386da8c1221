// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-data-copy-generate: out-of-bounds
// OPEN: miscompile: affine-data-copy-generate: out-of-bounds; with non-affine accesses
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: affineDataCopyGenerate over-approximates the accessed region and does not clamp it to the memref (addMemRefDimBounds is false), so the copy goes out of bounds.
// WAS OPEN: miscompile: affine-data-copy-generate: rewrites accesses; with mod or division
// WAS OPEN: miscompile: affine-data-copy-generate: adds ops; with steps; under skip-non-unit-stride-loops
// WAS OPEN: miscompile: affine-data-copy-generate: rewrites accesses; with steps; under skip-non-unit-stride-loops
//
// affine-data-copy-generate must keep what this input computes.
//
// @main: after the pass, 'affine.load' at line 3 accesses [2] of a memref with sizes [2]
//   argument 0: memref<2xi32> = [1, 2]
//   argument 1: index = 3

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: index) {
    %0 = affine.load %arg0[%arg1 + (%arg1 ceildiv 4) * 4 - 6] : memref<2xi32>
    return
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
