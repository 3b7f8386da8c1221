module {
  func.func @main(%arg0: memref<4x5xi32>, %arg1: index, %arg2: memref<4x2xi32>) {
    %c4 = arith.constant 4 : index
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    %c3_i32 = arith.constant 3 : i32
    affine.for %arg3 = 0 to 2 {
      affine.for %arg4 = 1 to 2 {
        %c1_0 = arith.constant 1 : index
        %3 = affine.apply affine_map<(d0) -> (-d0 + 4)>(%arg3)
        %4 = memref.load %arg0[%c1_0, %3] : memref<4x5xi32>
        %5 = arith.muli %4, %c3_i32 : i32
        %6 = arith.muli %4, %5 : i32
        %7 = affine.apply affine_map<(d0) -> (-d0)>(%arg3)
        %8 = arith.addi %7, %c1_0 : index
        memref.store %6, %arg0[%8, %arg4] : memref<4x5xi32>
      }
    }
    %0 = memref.load %arg2[%c0, %c0] : memref<4x2xi32>
    %c1 = arith.constant 1 : index
    %1 = memref.load %arg2[%c1, %c1] : memref<4x2xi32>
    %2 = arith.addi %0, %1 : i32
    memref.store %2, %arg0[%c2, %c4] : memref<4x5xi32>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-cfg))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
