module {
  func.func @main(%arg0: index, %arg1: memref<?x?x4xi32>, %arg2: memref<3x3x?xi32>) {
    %c3_i32 = arith.constant 3 : i32
    %0 = affine.apply affine_map<()[s0] -> (s0 mod 6)>()[%arg0]
    affine.for %arg3 = 2 to 5 {
      affine.for %arg4 = 2 to 4 {
        affine.for %arg5 = max affine_map<()[s0] -> (s0, 0)>()[%0] to 4 {
          %1 = affine.load %arg2[%arg3 - 2, %arg4 - 1, %arg5] : memref<3x3x?xi32>
          %2 = affine.load %arg1[%arg3 - 1, %arg4 - 2, %arg5] : memref<?x?x4xi32>
          %3 = arith.muli %2, %c3_i32 : i32
          %4 = arith.addi %3, %1 : i32
          affine.store %4, %arg1[%arg3 - 1, %arg4 - 2, %arg5] : memref<?x?x4xi32>
        }
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(convert-affine-to-gpu-launch{gpu-block-dims=1 gpu-thread-dims=2}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
