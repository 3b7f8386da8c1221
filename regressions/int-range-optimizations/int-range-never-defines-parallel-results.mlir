// RUN: loopfuzz repro %s
// OPEN: miscompile: int-range-optimizations: mishandles scf.parallel; with carried values
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: IntegerRangeAnalysis::visitNonControlFlowArguments sets only a loop's induction variables, so the results of scf.parallel get no range and a select takes its other operand's.
//
// int-range-optimizations must keep what this input computes.
//
// @main: result 0 should be 4, but is 0
//   argument 0: index = 5
//   argument 1: index = 3
//   argument 2: i32 = 4
//   argument 3: i1 = 1

module {
  func.func @main(%arg0: index, %arg1: index, %arg2: i32, %arg3: i1) -> i32 {
    %0 = scf.parallel (%arg4) = (%arg1) to (%arg0) step (%arg1) init (%arg2) -> i32 {
      scf.reduce(%arg2 : i32) {
      ^bb0(%arg5: i32, %arg6: i32):
        scf.reduce.return %arg2 : i32
      }
    }
    %c0_i32 = arith.constant 0 : i32
    %1 = arith.select %arg3, %0, %c0_i32 : i32
    return %1 : i32
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(int-range-optimizations))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
