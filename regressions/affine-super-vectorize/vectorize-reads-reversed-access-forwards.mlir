// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-super-vectorize: wrong values; with reductions
// OPEN: miscompile: affine-super-vectorize: wrong stores; with mod or division
// OPEN: miscompile: affine-super-vectorize: poison-use
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: isContiguousAccess checks only which subscript varies with the index, not how, so a load whose subscript falls or wraps round becomes a transfer_read of rising elements.
// WAS OPEN: miscompile: affine-super-vectorize: rewrites loops; with carried values; under vectorize-reductions
// WAS OPEN: miscompile: affine-super-vectorize: rewrites loops; with mod or division
//
// affine-super-vectorize must keep what this input computes.
//
// @main: result 0 should be 12, but is poison
//   argument 0: memref<5xi32> = [1, 2, 3, 4, 5]
//   argument 1: i32 = 3

module {
  func.func @main(%arg0: memref<5xi32>, %arg1: i32) -> i32 {
    %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg1) -> (i32) {
      %1 = affine.load %arg0[-%arg2 + 4] : memref<5xi32>
      %2 = arith.addi %arg3, %1 : i32
      affine.yield %2 : i32
    }
    return %0 : i32
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4 vectorize-reductions=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
