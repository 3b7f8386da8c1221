// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-invariant-code-motion: mishandles an empty affine.for
// OPEN: miscompile: affine-loop-invariant-code-motion: mishandles an empty affine.for; with min or max bounds
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: runOnAffineForOp hoists an invariant store without checking that the loop runs at least once.
// WAS OPEN: miscompile: affine-loop-invariant-code-motion: moves or rewires ops; with dynamic or empty ranges
// WAS OPEN: miscompile: affine-loop-invariant-code-motion: moves or rewires ops; with min or max bounds
//
// affine-loop-invariant-code-motion must keep what this input computes.
//
// @main: argument 0[] should be -19, but is 0
//   argument 0: memref<i32> = [-19]
//   argument 1: index = 0
//   argument 2: i32 = 0

module {
  func.func @main(%arg0: memref<i32>, %arg1: index, %arg2: i32) {
    affine.for %arg3 = 0 to %arg1 {
      affine.store %arg2, %arg0[] : memref<i32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-invariant-code-motion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
