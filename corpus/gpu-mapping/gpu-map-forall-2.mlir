module {
  func.func @main(%arg0: memref<8x10xi64>, %arg1: i64) {
    %c-2 = arith.constant -2 : index
    %c11 = arith.constant 11 : index
    %c-3 = arith.constant -3 : index
    %c1 = arith.constant 1 : index
    gpu.launch blocks(%arg2, %arg3, %arg4) in (%arg8 = %c1, %arg9 = %c1, %arg10 = %c1) threads(%arg5, %arg6, %arg7) in (%arg11 = %c1, %arg12 = %c1, %arg13 = %c1) {
      %c3 = arith.constant 3 : index
      scf.forall (%arg14, %arg15) = (-3, 3) to (1, 11) step (1, 1) {
        %0 = arith.addi %arg14, %arg14 : index
        %1 = arith.index_cast %0 : index to i64
        %2 = arith.xori %arg1, %1 : i64
        %3 = arith.addi %arg14, %c3 : index
        %4 = arith.addi %arg15, %c-2 : index
        %5 = memref.load %arg0[%3, %4] : memref<8x10xi64>
        %6 = arith.addi %2, %5 : i64
        %7 = arith.addi %arg14, %c3 : index
        %8 = arith.addi %arg15, %c-2 : index
        memref.store %6, %arg0[%7, %8] : memref<8x10xi64>
      } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
      gpu.terminator
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(gpu-map-forall))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
