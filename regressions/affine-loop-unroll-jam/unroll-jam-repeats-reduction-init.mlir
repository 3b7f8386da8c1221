// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-unroll-jam: wrong values; with reductions
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: loopUnrollJamByFactor starts every copy of a reduction from the original initial value instead of the neutral element, so that value is counted once per copy.
// WAS OPEN: miscompile: affine-loop-unroll-jam: rewrites loops; with dynamic or empty ranges
// WAS OPEN: miscompile: affine-loop-unroll-jam: rewrites loops; with carried values
//
// affine-loop-unroll-jam must keep what this input computes.
//
// @main: result 0 should be 45, but is 60
//   argument 0: i32 = 5
//   argument 1: index = 3

module {
  func.func @main(%arg0: i32, %arg1: index) -> i32 {
    %0 = affine.for %arg2 = 0 to affine_map<()[s0] -> (s0 + 5)>()[%arg1] iter_args(%arg3 = %arg0) -> (i32) {
      %1 = arith.addi %arg0, %arg3 : i32
      affine.yield %1 : i32
    }
    return %0 : i32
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
