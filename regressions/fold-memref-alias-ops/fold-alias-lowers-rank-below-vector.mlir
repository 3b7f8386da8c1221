// RUN: loopfuzz repro %s
// OPEN: invalid-ir: fold-memref-alias-ops: destination memref has lower rank than the result vector
// OPEN: invalid-ir: fold-memref-alias-ops: source memref has lower rank than the vector to store
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: LoadOpOfExpandShapeOpFolder and its twin for stores move a vector access to the source of the expand_shape without checking that its rank is at least the vector's.
//
// fold-memref-alias-ops must leave IR that verifies, prints and parses back.
//
// 'vector.load' op destination memref has lower rank than the result vector

module {
  func.func @main(%arg0: memref<f32, strided<[]>>, %arg1: index) -> vector<1xf32> {
    %expand_shape = memref.expand_shape %arg0 [] output_shape [1, 1] : memref<f32, strided<[]>> into memref<1x1xf32, strided<[1, 1]>>
    %subview = memref.subview %expand_shape[%arg1, 0] [1, 1] [1, 1] : memref<1x1xf32, strided<[1, 1]>> to memref<1x1xf32, strided<[1, 1], offset: ?>>
    %expand_shape_0 = memref.expand_shape %subview [[0, 1], [2, 3]] output_shape [1, 1, 1, 1] : memref<1x1xf32, strided<[1, 1], offset: ?>> into memref<1x1x1x1xf32, strided<[1, 1, 1, 1], offset: ?>>
    %0 = vector.load %expand_shape_0[%arg1, %arg1, %arg1, %arg1] : memref<1x1x1x1xf32, strided<[1, 1, 1, 1], offset: ?>>, vector<1xf32>
    return %0 : vector<1xf32>
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(fold-memref-alias-ops))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
