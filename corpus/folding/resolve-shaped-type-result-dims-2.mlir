module {
  func.func @main(%arg0: memref<2x2xi8>) -> index {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c3_i8 = arith.constant 3 : i8
    %alloc = memref.alloc() : memref<3xi8>
    %c5_i8 = arith.constant 5 : i8
    affine.for %arg1 = 0 to 3 {
      %3 = arith.index_cast %arg1 : index to i8
      %4 = arith.addi %3, %c5_i8 : i8
      affine.store %4, %alloc[%arg1] : memref<3xi8>
    }
    %0 = memref.realloc %alloc : memref<3xi8> to memref<6xi8>
    %1 = affine.load %0[1] : memref<6xi8>
    %2 = arith.addi %c3_i8, %1 : i8
    affine.store %2, %0[3] : memref<6xi8>
    affine.for %arg1 = 0 to 6 {
      %3 = affine.load %0[%arg1] : memref<6xi8>
      %4 = affine.load %0[3] : memref<6xi8>
      %5 = arith.subi %3, %4 : i8
      affine.store %5, %0[3] : memref<6xi8>
    }
    memref.dealloc %0 : memref<6xi8>
    %alloc_0 = memref.alloc() : memref<32xi8>
    %view = memref.view %alloc_0[%c0][] : memref<32xi8> to memref<2x2xi8>
    memref.copy %arg0, %view : memref<2x2xi8> to memref<2x2xi8>
    %subview = memref.subview %view[1, %c0] [1, 2] [3, 1] : memref<2x2xi8> to memref<1x2xi8, strided<[6, 1], offset: ?>>
    %dim = memref.dim %subview, %c0 : memref<1x2xi8, strided<[6, 1], offset: ?>>
    %dim_1 = memref.dim %subview, %c1 : memref<1x2xi8, strided<[6, 1], offset: ?>>
    return %dim_1 : index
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
