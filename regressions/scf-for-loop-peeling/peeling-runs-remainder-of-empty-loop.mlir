// RUN: loopfuzz repro %s
// OPEN: miscompile: scf-for-loop-peeling: mishandles an empty scf.for
// OPEN: miscompile: scf-for-loop-peeling: non-positive-step
// OPEN: miscompile: scf-for-loop-peeling: non-positive-step; with carried values
// OPEN: miscompile: scf-for-loop-peeling: divergent-barrier; with conditionals
// OPEN: miscompile: scf-for-loop-peeling: race
// OPEN: miscompile: scf-for-loop-peeling: race; with parallel loops
// ON 22: open
// ON 23: open
// ON 24: passes
// SIGNATURES: 2
// CAUSE: peelForLoop splits at ub - (ub - lb) mod step, which is below ub also where ub < lb, so the remainder of an empty loop runs once.
// WAS OPEN: miscompile: scf-for-loop-peeling: adds ops
// WAS OPEN: miscompile: scf-for-loop-peeling: adds ops; with branches
// WAS OPEN: miscompile: scf-for-loop-peeling: adds ops; with carried values
// WAS OPEN: miscompile: scf-for-loop-peeling: adds ops; with non-affine accesses
//
// scf-for-loop-peeling must keep what this input computes.
//
// @main: argument 1[] should be 21, but is 5
//   argument 0: index = 5
//   argument 1: memref<f32> = [21]
//   argument 2: index = 4
//   argument 3: f32 = 5
//   argument 4: index = 3

module {
  func.func @main(%arg0: index, %arg1: memref<f32>, %arg2: index, %arg3: f32, %arg4: index) {
    scf.for %arg5 = %arg0 to %arg2 step %arg4 {
      affine.store %arg3, %arg1[] : memref<f32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-for-loop-peeling))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
