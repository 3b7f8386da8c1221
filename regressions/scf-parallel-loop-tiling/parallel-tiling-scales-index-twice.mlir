// RUN: loopfuzz repro %s
// OPEN: miscompile: scf-parallel-loop-tiling: wrong stores; under no-min-max-bounds
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: With no-min-max-bounds, the guard of tileParallelLoop multiplies the inner index by the step, although that index already advances by it, and so skips iterations.
//
// scf-parallel-loop-tiling must keep what this input computes.
//
// @main: argument 0[4] should be 3, but is 5
//   argument 0: memref<8xi32> = [1, 2, 3, 4, 5, 6, 7, 8]
//   argument 1: i32 = 3

module {
  func.func @main(%m: memref<8xi32>, %v: i32) {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c6 = arith.constant 6 : index
    scf.parallel (%i) = (%c0) to (%c6) step (%c2) {
      memref.store %v, %m[%i] : memref<8xi32>
      scf.reduce
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=4 no-min-max-bounds=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
