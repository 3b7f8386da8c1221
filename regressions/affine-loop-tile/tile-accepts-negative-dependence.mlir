// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-tile: wrong values
// OPEN: miscompile: affine-loop-tile: wrong stores
// OPEN: miscompile: affine-loop-tile: mishandles affine.delinearize_index
// OPEN: miscompile: affine-loop-tile: wrong values; with conditionals
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: isTilingValid rejects a dependence component only if lb < ub < 0, so it accepts a constant negative distance and any range that reaches 0.
// WAS OPEN: miscompile: affine-loop-tile: rewrites loops
// WAS OPEN: miscompile: affine-loop-tile: rewrites loops; with mod or division
// WAS OPEN: miscompile: affine-loop-tile: rewrites loops; with steps
// WAS OPEN: miscompile: affine-loop-tile: rewrites loops; with dynamic or empty ranges
//
// affine-loop-tile must keep what this input computes.
//
// @main: argument 0[1] should be 4, but is 3
//   argument 0: memref<9xi32> = [1, 2, 3, 4, 5, 6, 7, 8, 9]

module {
  func.func @main(%arg0: memref<9xi32>) {
    affine.for %arg1 = 0 to 3 {
      affine.for %arg2 = 1 to 5 {
        %0 = affine.load %arg0[%arg2 - 1] : memref<9xi32>
        affine.store %0, %arg0[%arg1 + 1] : memref<9xi32>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-tile{tile-size=3}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
