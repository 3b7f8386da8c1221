module {
  func.func @main(%arg0: memref<1x6x9xi32>, %arg1: memref<5x7xi32>) {
    %c8_i32 = arith.constant 8 : i32
    %c3_i32 = arith.constant 3 : i32
    affine.for %arg2 = 0 to 5 {
      affine.for %arg3 = 0 to 5 {
        %1 = affine.load %arg0[0, %arg2, %arg3] : memref<1x6x9xi32>
        %2 = arith.muli %1, %c3_i32 : i32
        %3 = arith.addi %1, %2 : i32
        affine.store %3, %arg0[0, %arg2, %arg3] : memref<1x6x9xi32>
      }
    }
    %0 = affine.load %arg1[3, 0] : memref<5x7xi32>
    affine.store %0, %arg1[3, 2] : memref<5x7xi32>
    affine.for %arg2 = 0 to 2 {
      affine.for %arg3 = 0 to 2 {
        %1 = arith.muli %0, %c8_i32 : i32
        affine.store %1, %arg1[%arg2, %arg3] : memref<5x7xi32>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(mem2reg),func.func(affine-parallelize))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
