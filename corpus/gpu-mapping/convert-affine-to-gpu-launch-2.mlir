module {
  func.func @main(%arg0: memref<5x2x4xi64>, %arg1: memref<6x1xi64>, %arg2: memref<4x1x4xf64>) {
    affine.for %arg3 = -4 to 0 {
      affine.for %arg4 = 0 to 3 step 5 {
        affine.for %arg5 = 0 to 4 step 3 {
          %0 = affine.if affine_set<(d0) : (d0 * -2 + 6 >= 0)>(%arg5) -> index {
            %5 = arith.index_cast %arg4 : index to i64
            %6 = affine.load %arg0[%arg3 + 4, 1, %arg5] : memref<5x2x4xi64>
            %7 = arith.subi %5, %6 : i64
            affine.store %7, %arg0[%arg3 + 4, 1, %arg5] : memref<5x2x4xi64>
            %8 = affine.load %arg1[%arg4 + 2, 0] : memref<6x1xi64>
            %9 = arith.index_cast %8 : i64 to index
            %10 = arith.xori %9, %arg5 : index
            affine.yield %10 : index
          } else {
            %5 = affine.load %arg0[%arg3 + 4, 1, %arg5] : memref<5x2x4xi64>
            %6 = arith.index_cast %5 : i64 to index
            %7 = arith.subi %arg5, %6 : index
            affine.yield %7 : index
          }
          %1 = arith.index_cast %0 : index to i32
          %2 = arith.sitofp %1 : i32 to f64
          %3 = affine.load %arg2[%arg3 + 4, 0, %arg5] : memref<4x1x4xf64>
          %4 = arith.subf %2, %3 : f64
          affine.store %4, %arg2[%arg3 + 4, 0, %arg5] : memref<4x1x4xf64>
        }
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(convert-affine-to-gpu-launch{gpu-block-dims=2 gpu-thread-dims=0}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
