// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-unroll: wrong values; with carried values
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: generateUnrolledLoop remaps a yielded value only if an op of the body defines it, so a yielded induction variable or iter_arg keeps the first copy's value.
// WAS OPEN: miscompile: affine-loop-unroll: rewrites loops; with carried values
// WAS OPEN: miscompile: affine-loop-unroll: rewrites loops; with carried values; under cleanup-unroll
// WAS OPEN: miscompile: affine-loop-unroll: rewrites loops; with carried values; under unroll-up-to-factor
//
// affine-loop-unroll must keep what this input computes.
//
// @main: result 0 should be 0, but is -3
//   argument 0: index = 5
//   argument 1: i32 = 3
//   argument 2: memref<i32> = [41]

module {
  func.func @main(%arg0: index, %arg1: i32, %arg2: memref<i32>) -> index {
    %0 = affine.for %arg3 = -3 to 1 iter_args(%arg4 = %arg0) -> (index) {
      affine.store %arg1, %arg2[] : memref<i32>
      affine.yield %arg3 : index
    }
    return %0 : index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-unroll))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
