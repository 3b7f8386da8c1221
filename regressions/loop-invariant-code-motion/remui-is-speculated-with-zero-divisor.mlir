// RUN: loopfuzz repro %s
// OPEN: miscompile: speculation makes a trap of arith.remui
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: arith.remui is declared Pure, unlike the other divisions, so code motion hoists it out of a loop that may be empty, and it traps on a divisor of zero.
//
// loop-invariant-code-motion must keep what this input computes.
//
// @main: after the pass, 'arith.remui' at line 4 divides by zero
//   argument 0: index = 0
//   argument 1: i32 = 0

module {
  func.func @main(%arg0: index, %arg1: i32) {
    affine.for %arg2 = 0 to %arg0 {
      %0 = arith.remui %arg1, %arg1 : i32
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(loop-invariant-code-motion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
