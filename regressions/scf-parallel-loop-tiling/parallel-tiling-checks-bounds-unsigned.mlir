// RUN: loopfuzz repro %s
// OPEN: miscompile: scf-parallel-loop-tiling: wrong stores; under no-min-max-bounds
// OPEN: miscompile: scf-parallel-loop-tiling: race; under no-min-max-bounds
// OPEN: miscompile: scf-parallel-loop-tiling: out-of-bounds
// OPEN: miscompile: scf-parallel-loop-tiling: wrong stores; with non-affine accesses
// OPEN: miscompile: scf-parallel-loop-tiling: wrong stores; with branches
// ON 22: open
// ON 23: open
// ON 24: passes
// SIGNATURES: 2
// CAUSE: With no-min-max-bounds, tileParallelLoop guards the body with an unsigned comparison, which is wrong for negative indices and bounds.
// WAS OPEN: miscompile: scf-parallel-loop-tiling: adds ops; with parallel loops; under no-min-max-bounds
// WAS OPEN: miscompile: scf-parallel-loop-tiling: adds ops; with parallel loops; under no-min-max-bounds; race
//
// scf-parallel-loop-tiling must keep what this input computes.
//
// @main: argument 0[] should be -3, but is 21
//   argument 0: memref<i32> = [21]
//   argument 1: i32 = -3
//   argument 2: index = -1
//   argument 3: index = 7
//   argument 4: index = 0

module {
  func.func @main(%arg0: memref<i32>, %arg1: i32, %arg2: index, %arg3: index, %arg4: index) {
    scf.parallel (%arg5) = (%arg2) to (%arg4) step (%arg3) {
      affine.store %arg1, %arg0[] : memref<i32>
      scf.reduce 
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-parallel-loop-tiling{no-min-max-bounds=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
