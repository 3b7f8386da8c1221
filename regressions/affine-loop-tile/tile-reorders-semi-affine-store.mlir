// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-tile: wrong values; with semi-affine maps
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: A nest is tiled although a store with a semi-affine subscript feeds a load in other iterations.
// WAS OPEN: miscompile: affine-loop-tile: rewrites loops; with semi-affine maps
//
// affine-loop-tile must keep what this input computes.
//
// @main: argument 1[1, 1] should be 54, but is 55
//   argument 0: index = 1
//   argument 1: memref<2x7xi32> = [26, 29, 32, 35, 38, 41, 44, 47, 50, 53, 56, 59, 1, 4]
//   argument 2: i32 = 1

module {
  func.func @main(%arg0: index, %arg1: memref<2x7xi32>, %arg2: i32) {
    affine.for %arg3 = 2 to 8 {
      affine.for %arg4 = 0 to 2 {
        %0 = affine.load %arg1[1, 2] : memref<2x7xi32>
        %1 = arith.addi %0, %arg2 : i32
        affine.store %1, %arg1[%arg3 mod symbol(%arg0) + 1, %arg3 - 1] : memref<2x7xi32>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-tile))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
