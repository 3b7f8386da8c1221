module {
  func.func @main() -> (index, index) {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c2_i32 = arith.constant 2 : i32
    %alloc = memref.alloc() : memref<9x7xi32>
    affine.for %arg0 = 0 to 9 {
      affine.for %arg1 = 0 to 7 {
        %1 = affine.apply affine_map<(d0, d1) -> (d0 * 7 + d1)>(%arg0, %arg1)
        %2 = arith.index_cast %1 : index to i32
        %3 = arith.xori %c2_i32, %2 : i32
        affine.store %3, %alloc[%arg0, %arg1] : memref<9x7xi32>
      }
    }
    %0 = memref.distinct_objects %alloc : memref<9x7xi32>
    %subview = memref.subview %0[0, %c0] [1, 1] [1, 2] : memref<9x7xi32> to memref<1xi32, strided<[7], offset: ?>>
    %expand_shape = memref.expand_shape %subview [[0, 1]] output_shape [1, 1] : memref<1xi32, strided<[7], offset: ?>> into memref<1x1xi32, strided<[7, 7], offset: ?>>
    %dim = memref.dim %expand_shape, %c0 : memref<1x1xi32, strided<[7, 7], offset: ?>>
    %dim_0 = memref.dim %expand_shape, %c1 : memref<1x1xi32, strided<[7, 7], offset: ?>>
    return %dim, %dim_0 : index, index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(fold-memref-dim))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
