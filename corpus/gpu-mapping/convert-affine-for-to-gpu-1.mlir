module {
  func.func @main(%arg0: memref<8x1xi64>, %arg1: memref<4x8xi64>) {
    %c3_i64 = arith.constant 3 : i64
    %c0 = arith.constant 0 : index
    %false = arith.constant false
    affine.for %arg2 = 0 to 4 {
      affine.for %arg3 = 0 to 4 step 3 {
        scf.if %false {
          %3 = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%arg2)[%c0]
        }
        %0 = affine.load %arg1[%arg2, %arg3] : memref<4x8xi64>
        %1 = arith.muli %0, %c3_i64 : i64
        %2 = arith.addi %0, %1 : i64
        affine.store %2, %arg1[%arg2, %arg3] : memref<4x8xi64>
      }
    }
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
