// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-unroll-jam: wrong values
// OPEN: miscompile: affine-loop-unroll-jam: wrong values; with aliases
// OPEN: miscompile: affine-loop-unroll-jam: wrong stores
// OPEN: miscompile: affine-loop-unroll-jam: wrong stores; with vector accesses
// OPEN: miscompile: affine-loop-unroll-jam: wrong-calls
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: Neither the pass nor loopUnrollJamByFactor checks memory dependences before interleaving the outer iterations, and neither leaves that to the caller in its docs.
// WAS OPEN: miscompile: affine-loop-unroll-jam: rewrites loops
//
// affine-loop-unroll-jam must keep what this input computes.
//
// @main: argument 0[0, 0] should be 10, but is 2
//   argument 0: memref<3x4xi32> = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]

module {
  func.func @main(%arg0: memref<3x4xi32>) {
    affine.for %arg1 = 0 to 4 {
      affine.for %arg2 = 2 to 5 {
        %0 = affine.load %arg0[%arg2 - 2, 1] : memref<3x4xi32>
        affine.store %0, %arg0[-%arg2 + 4, %arg1] : memref<3x4xi32>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-unroll-jam))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
