// RUN: loopfuzz repro %s
// OPEN: miscompile: speculation makes a trap of affine.delinearize_index
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: affine.delinearize_index is declared Pure although it divides by its dynamic basis, so code motion hoists it out of a loop that may be empty.
//
// affine-loop-invariant-code-motion must keep what this input computes.
//
// @main: after the pass, 'affine.delinearize_index' at line 4 divides by zero
//   argument 0: index = 0

module {
  func.func @main(%arg0: index) {
    affine.for %arg1 = 0 to 0 {
      %0:2 = affine.delinearize_index %arg0 into (%arg0) : index, index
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
