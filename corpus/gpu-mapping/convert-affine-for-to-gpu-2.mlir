module {
  func.func @main(%arg0: memref<6x4x2xi32>, %arg1: i32, %arg2: index) {
    %c3 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    affine.for %arg3 = 0 to 5 {
      affine.for %arg4 = 0 to 4 {
        affine.for %arg5 = 0 to 2 {
          affine.store %arg1, %arg0[%arg3, %arg4, %arg5] : memref<6x4x2xi32>
          affine.store %arg1, %arg0[%arg3, %arg4, %arg5] : memref<6x4x2xi32>
        }
      }
    }
    %0 = affine.load %arg0[1, 2, 1] : memref<6x4x2xi32>
    %1 = affine.load %arg0[3, 3, 0] : memref<6x4x2xi32>
    %2 = arith.muli %0, %1 : i32
    %3 = affine.load %arg0[1, 3, 0] : memref<6x4x2xi32>
    %4 = arith.subi %3, %2 : i32
    affine.store %4, %arg0[0, symbol(%c1) * 2, 1] : memref<6x4x2xi32>
    %5 = arith.addi %1, %3 : i32
    %6 = affine.load %arg0[0, 2, 1] : memref<6x4x2xi32>
    %7 = arith.addi %6, %5 : i32
    affine.store %7, %arg0[3, 1, 1] : memref<6x4x2xi32>
    affine.store %7, %arg0[2, symbol(%arg2) mod 4, 0] : memref<6x4x2xi32>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(convert-affine-for-to-gpu{gpu-block-dims=1 gpu-thread-dims=0}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
