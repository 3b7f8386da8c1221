module {
  func.func @main(%arg0: index, %arg1: memref<2xi64>, %arg2: memref<6xi64>) {
    %c3_i64 = arith.constant 3 : i64
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    gpu.launch blocks(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) threads(%arg6, %arg7, %arg8) in (%arg12 = %c2, %arg13 = %c1, %arg14 = %c1) {
      %0 = affine.load %arg1[symbol(%arg6)] : memref<2xi64>
      affine.store %0, %arg2[symbol(%arg6) + 2] : memref<6xi64>
      gpu.barrier
      gpu.barrier
      %1 = arith.cmpi sgt, %arg0, %c2 : index
      scf.if %1 {
        %5 = affine.load %arg1[symbol(%arg6)] : memref<2xi64>
        %6 = affine.load %arg2[symbol(%arg6)] : memref<6xi64>
        %7 = arith.addi %5, %6 : i64
        affine.store %7, %arg2[symbol(%arg6)] : memref<6xi64>
        gpu.barrier
        %8 = affine.load %arg2[symbol(%arg6)] : memref<6xi64>
        %9 = arith.addi %c3_i64, %8 : i64
        affine.store %9, %arg2[symbol(%arg6)] : memref<6xi64>
        gpu.barrier
      }
      gpu.barrier
      %2 = arith.index_cast %arg8 : index to i64
      %3 = affine.load %arg1[symbol(%arg6)] : memref<2xi64>
      %4 = arith.subi %2, %3 : i64
      affine.store %4, %arg1[symbol(%arg6)] : memref<2xi64>
      gpu.terminator
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(gpu-kernel-outlining)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
