// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-coalescing: mishandles an empty scf.for
// OPEN: miscompile: affine-loop-coalescing: wrong stores; with aliases
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: coalesceLoops for scf.for multiplies trip counts that are not clamped at 0, so two empty loops with negative counts become one loop that runs.
// UPSTREAM: https://github.com/llvm/llvm-project/issues/223231
// FIX: https://github.com/llvm/llvm-project/pull/223256 (proposed)
// WAS OPEN: miscompile: affine-loop-coalescing: rewrites loops; with carried values
// WAS OPEN: miscompile: affine-loop-coalescing: rewrites loops
//
// affine-loop-coalescing must keep what this input computes.
//
// @main: result 0 should be 9, but is 5
//   argument 0: index = 0
//   argument 1: i32 = 5
//   argument 2: i32 = 9
//   argument 3: index = 9
//   argument 4: index = 1

module {
  func.func @main(%arg0: index, %arg1: i32, %arg2: i32, %arg3: index, %arg4: index) -> i32 {
    %0:3 = scf.for %arg5 = %arg3 to %arg0 step %arg4 iter_args(%arg6 = %arg1, %arg7 = %arg2, %arg8 = %arg2) -> (i32, i32, i32) {
      %1:3 = scf.for %arg9 = %arg3 to %arg0 step %arg4 iter_args(%arg10 = %arg6, %arg11 = %arg7, %arg12 = %arg8) -> (i32, i32, i32) {
        scf.yield %arg1, %arg1, %arg1 : i32, i32, i32
      }
      scf.yield %1#0, %1#1, %1#2 : i32, i32, i32
    }
    return %0#2 : i32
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
