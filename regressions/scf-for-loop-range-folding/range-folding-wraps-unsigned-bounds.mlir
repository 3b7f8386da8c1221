// RUN: loopfuzz repro %s
// OPEN: miscompile: scf-for-loop-range-folding: wrong stores
// OPEN: miscompile: scf-for-loop-range-folding: mishandles an empty scf.for
// OPEN: miscompile: scf-for-loop-range-folding: wrong values; with carried values
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: The pass adds to both bounds of an unsigned loop without checking that neither wraps, which changes the trip count.
// WAS OPEN: miscompile: scf-for-loop-range-folding: adds ops
// WAS OPEN: miscompile: scf-for-loop-range-folding: adds ops; with carried values
//
// scf-for-loop-range-folding must keep what this input computes.
//
// @main: argument 1[] should be 9, but is 14
//   argument 0: index = 0
//   argument 1: memref<i32> = [14]
//   argument 2: i32 = 9
//   argument 3: index = 9
//   argument 4: index = 1
//   argument 5: index = -1

module {
  func.func @main(%arg0: index, %arg1: memref<i32>, %arg2: i32, %arg3: index, %arg4: index, %arg5: index) {
    scf.for unsigned %arg6 = %arg0 to %arg3 step %arg4 {
      %0 = arith.addi %arg6, %arg5 : index
      affine.store %arg2, %arg1[] : memref<i32>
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
