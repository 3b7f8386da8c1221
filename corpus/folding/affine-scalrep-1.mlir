module {
  memref.global @global0 : memref<3xi32> = dense<[7, 0, 8]>
  func.func @main(%arg0: memref<4xi32>) {
    %c3_i32 = arith.constant 3 : i32
    affine.for %arg1 = 0 to 2 {
      %0 = arith.index_cast %arg1 : index to i32
      affine.store %0, %arg0[3] : memref<4xi32>
      %1 = affine.load %arg0[%arg1] : memref<4xi32>
      %2 = arith.muli %1, %c3_i32 : i32
      %3 = arith.subi %2, %1 : i32
      %4 = affine.load %arg0[%arg1] : memref<4xi32>
      %5 = arith.muli %4, %3 : i32
      affine.store %5, %arg0[%arg1] : memref<4xi32>
      %6 = affine.load %arg0[3] : memref<4xi32>
      %7 = memref.get_global @global0 : memref<3xi32>
      %8 = affine.load %7[%arg1 + 1] : memref<3xi32>
      %9 = arith.muli %8, %c3_i32 : i32
      %10 = arith.muli %9, %6 : i32
      affine.store %10, %7[%arg1 + 1] : memref<3xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-scalrep))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
