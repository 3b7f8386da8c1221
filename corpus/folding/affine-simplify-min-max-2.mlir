module {
  func.func @main(%arg0: index, %arg1: memref<7x8xi32, strided<[18, ?]>>, %arg2: memref<10xi32, strided<[2], offset: 3>>) {
    %0 = affine.max affine_map<()[s0] -> (s0, -1)>()[%arg0]
    %1 = arith.index_cast %0 : index to i32
    %2 = affine.load %arg1[1, 3] : memref<7x8xi32, strided<[18, ?]>>
    %3 = arith.addi %1, %2 : i32
    affine.store %3, %arg1[1, 3] : memref<7x8xi32, strided<[18, ?]>>
    %4 = affine.load %arg2[3] : memref<10xi32, strided<[2], offset: 3>>
    %5 = arith.subi %4, %2 : i32
    affine.store %5, %arg2[3] : memref<10xi32, strided<[2], offset: 3>>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-simplify-min-max))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
