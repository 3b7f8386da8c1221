// RUN: loopfuzz repro %s
// OPEN: miscompile: scf-for-loop-range-folding: non-positive-step
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: The pass multiplies bounds and step by a factor that may be zero or negative, which leaves a step that is not positive.
// WAS OPEN: miscompile: scf-for-loop-range-folding: adds ops; non-positive-step
//
// scf-for-loop-range-folding must keep what this input computes.
//
// @main: after the pass, 'scf.for' at line 3 has the step -4
//   argument 0: index = -2
//   argument 1: index = 1
//   argument 2: index = 2

module {
  func.func @main(%arg0: index, %arg1: index, %arg2: index) {
    scf.for %arg3 = %arg0 to %arg1 step %arg2 {
      %0 = arith.muli %arg0, %arg3 : index
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-for-loop-range-folding))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
