// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-coalescing: mishandles an empty affine.for
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: coalesceLoops for affine.for multiplies the upper bounds without clamping them at 0, so two empty loops with negative bounds become one loop that runs.
// WAS OPEN: miscompile: affine-loop-coalescing: rewrites loops; with dynamic or empty ranges
//
// affine-loop-coalescing must keep what this input computes.
//
// @main: after the pass, 'affine.store' at line 5 accesses memory through poison, after 'affine.apply' at line 3 had invalid operands
//   argument 0: index = -2
//   argument 1: memref<2xi32> = [0, 6]
//   argument 2: i32 = 2

module {
  func.func @main(%arg0: index, %arg1: memref<2xi32>, %arg2: i32) {
    affine.for %arg3 = 0 to %arg0 {
      affine.for %arg4 = 0 to %arg0 {
        affine.store %arg2, %arg1[%arg3] : memref<2xi32>
      }
    }
    return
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
