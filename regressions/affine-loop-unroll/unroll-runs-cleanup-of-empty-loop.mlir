// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-unroll: mishandles an empty affine.for
// OPEN: miscompile: affine-loop-unroll-jam: mishandles an empty affine.for
// OPEN: miscompile: affine-loop-unroll: non-positive-step
// OPEN: miscompile: affine-loop-unroll-jam: out-of-bounds
// ON 22: open
// ON 23: open
// ON 24: passes
// SIGNATURES: 2
// CAUSE: getCleanupLoopLowerBound rounds a negative trip count down, so the cleanup loop of an empty loop starts below its upper bound and runs.
// WAS OPEN: miscompile: affine-loop-unroll: rewrites loops; with dynamic or empty ranges
//
// affine-loop-unroll must keep what this input computes.
//
// @main: argument 0[] should be 1, but is 4
//   argument 0: memref<i32> = [1]
//   argument 1: index = 3
//   argument 2: i32 = 4

module {
  func.func @main(%arg0: memref<i32>, %arg1: index, %arg2: i32) {
    affine.for %arg3 = %arg1 to 2 {
      affine.store %arg2, %arg0[] : memref<i32>
    }
    return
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
