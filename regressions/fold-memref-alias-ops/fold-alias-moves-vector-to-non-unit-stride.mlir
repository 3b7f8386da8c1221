// RUN: loopfuzz repro %s
// OPEN: invalid-ir: fold-memref-alias-ops: most minor memref dim must have unit stride
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: StoreOpOfCollapseShapeOpFolder moves a vector.store to the source of the collapse_shape, whose last dimension, if of size 1, need not have the stride 1.
//
// fold-memref-alias-ops must leave IR that verifies, prints and parses back.
//
// 'vector.store' op most minor memref dim must have unit stride

module {
  func.func @main(%arg0: index, %arg1: memref<2x4x1xi32, strided<[4, 1, 4]>>, %arg2: vector<2xi32>) {
    %collapse_shape = memref.collapse_shape %arg1 [[0, 1, 2]] : memref<2x4x1xi32, strided<[4, 1, 4]>> into memref<8xi32, strided<[1]>>
    vector.store %arg2, %collapse_shape[%arg0] : memref<8xi32, strided<[1]>>, vector<2xi32>
    return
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
