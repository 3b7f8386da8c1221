// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-coalescing: wrong stores; with carried values
// OPEN: miscompile: affine-loop-coalescing: wrong stores; with non-affine accesses
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: coalesceLoops for scf.for gives the nest one set of iter_args, so an outer one that the inner body uses changes with every inner iteration.
//
// affine-loop-coalescing must keep what this input computes.
//
// @main: argument 0[] should be 3, but is 4
//   argument 0: memref<i32> = [1]
//   argument 1: i32 = 3
//   argument 2: i32 = 4
//   argument 3: index = 5
//   argument 4: index = 3

module {
  func.func @main(%arg0: memref<i32>, %arg1: i32, %arg2: i32, %arg3: index, %arg4: index) {
    %c0 = arith.constant 0 : index
    %0 = scf.for %arg5 = %c0 to %arg4 step %arg3 iter_args(%arg6 = %arg1) -> (i32) {
      %1 = scf.for %arg7 = %c0 to %arg3 step %arg4 iter_args(%arg8 = %arg6) -> (i32) {
        affine.store %arg6, %arg0[] : memref<i32>
        scf.yield %arg2 : i32
      }
      scf.yield %1 : i32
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
