// RUN: loopfuzz repro %s
// OPEN: miscompile: scf-for-loop-range-folding: poison-use
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: The pass moves an addend from the body into the bounds, so one that is poison now decides the loop, even if the sum was never used.
// WAS OPEN: miscompile: scf-for-loop-range-folding: adds ops
//
// scf-for-loop-range-folding must keep what this input computes.
//
// @main: after the pass, 'scf.for' at line 4 loops on poison
//   argument 0: index = 5
//   argument 1: index = 3
//   argument 2: index = 4

module {
  func.func @main(%arg0: index, %arg1: index, %arg2: index) {
    %0 = ub.poison : index
    scf.for %arg3 = %arg0 to %arg1 step %arg2 {
      %1 = arith.addi %0, %arg3 : index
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
