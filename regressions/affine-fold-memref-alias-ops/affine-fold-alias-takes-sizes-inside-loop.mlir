// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-fold-memref-alias-ops: operand is no valid dimension or symbol
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: Folding a dynamic collapse_shape delinearizes by a size from an extract_strided_metadata inside the loop, so the results are no valid affine indices.
// WAS OPEN: invalid-ir: affine-fold-memref-alias-ops: operand cannot be used as a dimension id
//
// affine-fold-memref-alias-ops must leave IR that verifies, prints and parses back.
//
// 'affine.load' op operand cannot be used as a dimension id

module {
  func.func @main(%arg0: memref<2x?xi32>, %arg1: memref<i32>) {
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<2x?xi32> into memref<?xi32>
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %collapse_shape[0] : memref<?xi32>
      affine.store %0, %arg1[] : memref<i32>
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
