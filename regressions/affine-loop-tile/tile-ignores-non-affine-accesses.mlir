// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-tile: wrong values; with non-affine accesses
// OPEN: miscompile: affine-loop-tile: wrong-calls; with non-affine accesses
// OPEN: miscompile: affine-loop-tile: wrong-calls
// OPEN: miscompile: affine-loop-tile: wrong stores; with vector accesses
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: isTilingValid collects only affine reads and writes, so other ops with memory effects are reordered unchecked.
// WAS OPEN: miscompile: affine-loop-tile: rewrites loops; with non-affine accesses
//
// affine-loop-tile must keep what this input computes.
//
// @main: argument 0[1] should be 33, but is 45
//   argument 0: memref<10xi32> = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
//   argument 1: memref<i32> = [21]
//   argument 2: i32 = 4

module {
  func.func @main(%arg0: memref<10xi32>, %arg1: memref<i32>, %arg2: i32) {
    affine.for %arg3 = 0 to 2 {
      affine.for %arg4 = 0 to 4 {
        %0 = memref.atomic_rmw addi %arg2, %arg1[] : (i32, memref<i32>) -> i32
        affine.store %0, %arg0[%arg3 + 1] : memref<10xi32>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-tile{tile-sizes=2,3}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
