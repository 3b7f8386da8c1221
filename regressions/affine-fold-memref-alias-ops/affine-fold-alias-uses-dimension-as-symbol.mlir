// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-fold-memref-alias-ops: dimensional operand cannot be used as a symbol
// OPEN: invalid-ir: fold-memref-alias-ops: dimensional operand cannot be used as a symbol
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: Folding the subview makes an affine.apply that takes every index as a symbol, even a delinearized induction variable.
//
// affine-fold-memref-alias-ops must leave IR that verifies, prints and parses back.
//
// dimensional operand cannot be used as a symbol

module {
  func.func @main(%arg0: memref<7x1xi64>, %arg1: i64) {
    %subview = memref.subview %arg0[0, 0] [4, 1] [2, 2] : memref<7x1xi64> to memref<4x1xi64, strided<[2, 2]>>
    %cast = memref.cast %subview : memref<4x1xi64, strided<[2, 2]>> to memref<?x1xi64, strided<[2, 2]>>
    %collapse_shape = memref.collapse_shape %cast [[0, 1]] : memref<?x1xi64, strided<[2, 2]>> into memref<?xi64, strided<[2]>>
    affine.for %arg2 = 0 to 2 {
      affine.store %arg1, %collapse_shape[%arg2] : memref<?xi64, strided<[2]>>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-fold-memref-alias-ops))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
