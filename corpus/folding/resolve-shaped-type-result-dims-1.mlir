module {
  func.func @main(%arg0: memref<8x9xf32>, %arg1: index) -> (index, index, index) {
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %expand_shape = memref.expand_shape %arg0 [[0, 1, 2], [3]] output_shape [1, 1, 8, 9] : memref<8x9xf32> into memref<1x1x8x9xf32>
    %c1 = arith.constant 1 : index
    %0 = affine.max affine_map<()[s0] -> (s0, 4)>()[%arg1]
    %1 = affine.min affine_map<()[s0] -> (s0, 5)>()[%0]
    %2 = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%0, %1]
    %3 = affine.apply affine_map<()[s0] -> (s0 - 8)>()[%2]
    %4 = affine.max affine_map<()[s0] -> (s0, 7)>()[%arg1]
    %subview = memref.subview %expand_shape[0, 0, 1, %3] [1, %c1, %1, %4] [1, 1, 1, 1] : memref<1x1x8x9xf32> to memref<1x?x?x?xf32, strided<[72, 72, 9, 1], offset: ?>>
    %dim = memref.dim %subview, %c1 : memref<1x?x?x?xf32, strided<[72, 72, 9, 1], offset: ?>>
    %dim_0 = memref.dim %subview, %c2 : memref<1x?x?x?xf32, strided<[72, 72, 9, 1], offset: ?>>
    %dim_1 = memref.dim %subview, %c3 : memref<1x?x?x?xf32, strided<[72, 72, 9, 1], offset: ?>>
    return %dim, %dim_0, %dim_1 : index, index, index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(resolve-shaped-type-result-dims))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
