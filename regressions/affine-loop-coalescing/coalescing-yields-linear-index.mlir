// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-coalescing: wrong values; with carried values
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: coalesceLoops for affine.for replaces induction variables only inside the innermost loop, so an outer loop that yields its index now yields the coalesced one.
//
// affine-loop-coalescing must keep what this input computes.
//
// @main: result 0 should be 1, but is 3
//   argument 0: index = 5

module {
  func.func @main(%arg0: index) -> index {
    %0 = affine.for %arg1 = 0 to 2 iter_args(%arg2 = %arg0) -> (index) {
      affine.for %arg3 = 0 to 2 {
      }
      affine.yield %arg1 : index
    }
    return %0 : index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-coalescing))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
