// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-unroll: wrong values; with reductions
// OPEN: miscompile: affine-loop-unroll: wrong stores; with carried values
// OPEN: miscompile: affine-loop-unroll-jam: wrong stores; with carried values
// OPEN: invalid-ir: affine-loop-unroll: operand is no valid dimension or symbol
// OPEN: miscompile: affine-loop-unroll: out-of-bounds
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: generateCleanupLoopForUnroll replaces the inits by value, not by position, so iter_args that share an init all continue from one result of the main loop.
//
// affine-loop-unroll must keep what this input computes.
//
// @main: result 0 should be 35, but is 15
//   argument 0: index = 5

module {
  func.func @main(%arg0: index) -> index {
    %0:2 = affine.for %arg1 = -4 to 2 iter_args(%arg2 = %arg0, %arg3 = %arg0) -> (index, index) {
      %1 = arith.addi %arg2, %arg0 : index
      affine.yield %1, %arg0 : index, index
    }
    return %0#0 : index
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
