module {
  func.func @main(%arg0: memref<2xi16>, %arg1: memref<9xi16>) {
    %c4_i16 = arith.constant 4 : i16
    %c3_i16 = arith.constant 3 : i16
    %c1_i16 = arith.constant 1 : i16
    %c2 = arith.constant 2 : index
    %alloca = memref.alloca() : memref<1xindex>
    affine.store %c2, %alloca[0] : memref<1xindex>
    %reshape = memref.reshape %arg0(%alloca) : (memref<2xi16>, memref<1xindex>) -> memref<?xi16>
    affine.store %c1_i16, %reshape[0] : memref<?xi16>
    affine.for %arg2 = 0 to 1 {
      %4 = affine.load %reshape[0] : memref<?xi16>
      %5 = arith.muli %4, %c3_i16 : i16
      %6 = arith.muli %4, %5 : i16
      affine.store %6, %reshape[%arg2] : memref<?xi16>
    }
    %cast = memref.cast %arg1 : memref<9xi16> to memref<?xi16, strided<[?], offset: ?>>
    %0 = affine.load %arg1[3] : memref<9xi16>
    %1 = arith.addi %c4_i16, %0 : i16
    %2 = affine.load %cast[2] : memref<?xi16, strided<[?], offset: ?>>
    %3 = arith.subi %2, %1 : i16
    affine.store %3, %cast[2] : memref<?xi16, strided<[?], offset: ?>>
    affine.for %arg2 = 0 to 6 {
      %4 = affine.load %cast[%arg2] : memref<?xi16, strided<[?], offset: ?>>
      affine.store %4, %arg1[%arg2 + 1] : memref<9xi16>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(expand-strided-metadata))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
