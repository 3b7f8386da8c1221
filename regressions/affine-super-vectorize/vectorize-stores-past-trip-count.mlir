// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-super-vectorize: wrong stores
// OPEN: miscompile: affine-super-vectorize: wrong stores; with branches
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: vectorizeAffineForOp rounds the loop up to whole vectors and masks only reductions, so the last transfer_write goes past the upper bound. The pass does not check for a partial tile.
// UPSTREAM: https://github.com/llvm/llvm-project/issues/218120
// WAS OPEN: miscompile: affine-super-vectorize: rewrites loops
// WAS OPEN: miscompile: affine-super-vectorize: rewrites loops; with dynamic or empty ranges
//
// affine-super-vectorize must keep what this input computes.
//
// @main: argument 0[3] should be 4, but is 3
//   argument 0: memref<9xi32> = [1, 2, 3, 4, 5, 6, 7, 8, 9]
//   argument 1: i32 = 3

module {
  func.func @main(%arg0: memref<9xi32>, %arg1: i32) {
    affine.for %arg2 = 0 to 2 {
      affine.store %arg1, %arg0[%arg2] : memref<9xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-super-vectorize{virtual-vector-size=8}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
