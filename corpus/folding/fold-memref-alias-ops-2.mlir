module {
  func.func @main(%arg0: i8, %arg1: index) {
    %c1 = arith.constant 1 : index
    %alloc = memref.alloc() : memref<16xi8>
    %c0 = arith.constant 0 : index
    %view = memref.view %alloc[%c0][] : memref<16xi8> to memref<2xi8>
    affine.for %arg2 = 0 to 2 {
      %1 = arith.index_cast %arg2 : index to i8
      %2 = arith.muli %arg0, %1 : i8
      affine.store %2, %view[%arg2] : memref<2xi8>
    }
    %transpose = memref.transpose %view (d0) -> (d0) : memref<2xi8> to memref<2xi8, strided<[1]>>
    %subview = memref.subview %transpose[%c1] [1] [1] : memref<2xi8, strided<[1]>> to memref<1xi8, strided<[1], offset: ?>>
    %0 = affine.load %view[0] : memref<2xi8>
    affine.store %0, %subview[0] : memref<1xi8, strided<[1], offset: ?>>
    affine.for %arg2 = 0 to 1 {
      %1 = affine.load %subview[%arg2] : memref<1xi8, strided<[1], offset: ?>>
      %2 = affine.load %subview[%arg2] : memref<1xi8, strided<[1], offset: ?>>
      %3 = arith.addi %2, %1 : i8
      affine.store %3, %subview[%arg2] : memref<1xi8, strided<[1], offset: ?>>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-coalescing),remove-dead-values,func.func(fold-memref-alias-ops))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
