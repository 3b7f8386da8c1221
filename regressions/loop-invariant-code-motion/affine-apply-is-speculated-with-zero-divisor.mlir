// RUN: loopfuzz repro %s
// OPEN: miscompile: speculation makes a trap of affine.apply
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: affine.apply is declared Pure although its map may divide by a symbol, so code motion hoists it out of a loop that may be empty.
//
// loop-invariant-code-motion must keep what this input computes.
//
// @main: after the pass, 'affine.apply' at line 7 divides by zero
//   argument 0: index = 0
//   argument 1: f32 = 0
//   argument 2: i1 = 0

module {
  func.func @main(%arg0: index, %arg1: f32, %arg2: i1) {
    %0:4 = scf.while (%arg3 = %arg1, %arg4 = %arg0) : (f32, index) -> (f32, index, f32, f32) {
      scf.condition(%arg2) %arg1, %arg0, %arg1, %arg1 : f32, index, f32, f32
    } do {
    ^bb0(%arg3: f32, %arg4: index, %arg5: f32, %arg6: f32):
      %1 = affine.apply affine_map<()[s0, s1] -> (s0 mod s1)>()[%arg0, %arg0]
      scf.yield %arg1, %arg0 : f32, index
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
