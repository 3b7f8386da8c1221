// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-unroll-jam: wrong values; with carried values
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: loopUnrollJamByFactor gives every copy its own iter_args without checking that they are reductions, so a value no longer passes from one iteration to the next.
// WAS OPEN: miscompile: affine-loop-unroll-jam: rewrites loops; with carried values
//
// affine-loop-unroll-jam must keep what this input computes.
//
// @main: argument 1[] should be 4, but is 5
//   argument 0: i32 = 5
//   argument 1: memref<i32> = [21]
//   argument 2: i32 = 4

module {
  func.func @main(%arg0: i32, %arg1: memref<i32>, %arg2: i32) {
    %0 = affine.for %arg3 = 1 to 5 iter_args(%arg4 = %arg0) -> (i32) {
      affine.store %arg4, %arg1[] : memref<i32>
      affine.yield %arg2 : i32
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
