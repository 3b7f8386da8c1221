// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-super-vectorize: wrong stores; with steps
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: vectorizeAffineForOp multiplies a step above 1 by the vector size, but the store becomes a contiguous transfer_write, which hits the elements that the loop skips.
// WAS OPEN: miscompile: affine-super-vectorize: rewrites loops; with steps
//
// affine-super-vectorize must keep what this input computes.
//
// @main: argument 0[1] should be 2, but is 3
//   argument 0: memref<4xi32> = [1, 2, 3, 4]
//   argument 1: i32 = 3

module {
  func.func @main(%arg0: memref<4xi32>, %arg1: i32) {
    affine.for %arg2 = 0 to 4 step 2 {
      affine.store %arg1, %arg0[%arg2] : memref<4xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
