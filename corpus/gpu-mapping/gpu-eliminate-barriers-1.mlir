module {
  func.func @main(%arg0: index, %arg1: memref<?xi64>, %arg2: memref<?xi64>, %arg3: memref<4xi64>) {
    %c-4 = arith.constant -4 : index
    %c-1 = arith.constant -1 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    gpu.launch blocks(%arg4, %arg5, %arg6) in (%arg10 = %c1, %arg11 = %c1, %arg12 = %c1) threads(%arg7, %arg8, %arg9) in (%arg13 = %c2, %arg14 = %c1, %arg15 = %c1) {
      %0 = arith.muli %c-1, %arg7 : index
      %1 = arith.addi %0, %c-4 : index
      %2 = arith.ceildivsi %1, %c2 : index
      %3 = arith.addi %2, %c2 : index
      %4 = memref.load %arg1[%3] : memref<?xi64>
      memref.store %4, %arg2[%arg7] : memref<?xi64>
      gpu.barrier
      gpu.barrier
      %5 = affine.apply affine_map<()[s0] -> (-s0 + 2)>()[%arg7]
      %6 = memref.load %arg2[%5] : memref<?xi64>
      memref.store %6, %arg3[%arg7] : memref<4xi64>
      gpu.barrier
      %7 = arith.index_cast %arg14 : index to i64
      %8 = memref.load %arg3[%arg7] : memref<4xi64>
      %9 = arith.subi %7, %8 : i64
      memref.store %9, %arg3[%arg7] : memref<4xi64>
      gpu.terminator
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(gpu-eliminate-barriers))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
