// RUN: loopfuzz repro %s
// OPEN: miscompile: scf-for-loop-peeling: mishandles an empty scf.for; under peel-front
// OPEN: miscompile: scf-for-loop-peeling: non-positive-step; under peel-front
// ON 22: open
// ON 23: open
// ON 24: passes
// SIGNATURES: 2
// CAUSE: peelForLoopFirstIteration runs from lb to lb + step without checking that the loop runs at all.
// WAS OPEN: miscompile: scf-for-loop-peeling: adds ops; with carried values; under peel-front
// WAS OPEN: miscompile: scf-for-loop-peeling: adds ops; under peel-front
//
// scf-for-loop-peeling must keep what this input computes.
//
// @main: result 0 should be 0, but is 1
//   argument 0: index = 0
//   argument 1: i1 = 1
//   argument 2: i1 = 0
//   argument 3: index = 0
//   argument 4: index = 1

module {
  func.func @main(%arg0: index, %arg1: i1, %arg2: i1, %arg3: index, %arg4: index) -> i1 {
    %0 = scf.for %arg5 = %arg0 to %arg3 step %arg4 iter_args(%arg6 = %arg2) -> (i1) {
      scf.yield %arg1 : i1
    }
    return %0 : i1
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-for-loop-peeling{peel-front=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
