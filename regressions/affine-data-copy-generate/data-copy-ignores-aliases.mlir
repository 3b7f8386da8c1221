// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-data-copy-generate: wrong values; with aliases
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: affineDataCopyGenerate keys its regions by SSA value, so a buffer and its cast get separate copies and loads from one miss stores to the other.
// WAS OPEN: miscompile: affine-data-copy-generate: rewrites accesses; with aliases
//
// affine-data-copy-generate must keep what this input computes.
//
// @main: argument 0[2] should be 8, but is 5
//   argument 0: memref<3xi32> = [1, 2, 3]
//   argument 1: i32 = 3

module {
  func.func @main(%arg0: memref<3xi32>, %arg1: i32) {
    %cast = memref.cast %arg0 : memref<3xi32> to memref<?xi32>
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %cast[1] : memref<?xi32>
      %1 = arith.addi %0, %arg1 : i32
      affine.store %1, %arg0[%arg2 + 1] : memref<3xi32>
    }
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
