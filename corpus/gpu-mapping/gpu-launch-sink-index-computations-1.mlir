module {
  func.func @main(%arg0: memref<7x2xi64>, %arg1: memref<4xi64>) {
    %c5 = arith.constant 5 : index
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    gpu.launch blocks(%arg2, %arg3, %arg4) in (%arg8 = %c1, %arg9 = %c1, %arg10 = %c3) threads(%arg5, %arg6, %arg7) in (%arg11 = %c2, %arg12 = %c1, %arg13 = %c1) {
      %0 = arith.maxsi %arg4, %c0 : index
      %1 = arith.minsi %0, %c5 : index
      %2 = arith.addi %arg5, %c2 : index
      %3 = memref.load %arg1[%2] : memref<4xi64>
      %4 = arith.addi %c1, %arg4 : index
      %5 = memref.load %arg0[%4, %arg5] : memref<7x2xi64>
      %6 = arith.xori %3, %5 : i64
      %7 = arith.addi %arg4, %c1 : index
      memref.store %6, %arg0[%7, %arg5] : memref<7x2xi64>
      %8 = arith.index_cast %1 : index to i64
      memref.store %8, %arg0[%7, %arg5] : memref<7x2xi64>
      gpu.terminator
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(gpu-launch-sink-index-computations))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
