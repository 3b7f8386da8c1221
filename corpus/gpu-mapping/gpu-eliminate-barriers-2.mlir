module {
  func.func @main(%arg0: index, %arg1: memref<8x5xi32>, %arg2: i32) {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    gpu.launch blocks(%arg3, %arg4, %arg5) in (%arg9 = %c1, %arg10 = %c1, %arg11 = %c1) threads(%arg6, %arg7, %arg8) in (%arg12 = %c4, %arg13 = %c1, %arg14 = %c1) workgroup(%arg15 : memref<4xi32, #gpu.address_space<workgroup>>) {
      %0 = arith.index_cast %arg13 : index to i32
      %1 = arith.index_cast %arg6 : index to i32
      %2 = arith.subi %0, %1 : i32
      affine.store %2, %arg15[symbol(%arg6)] : memref<4xi32, #gpu.address_space<workgroup>>
      gpu.barrier
      gpu.barrier
      scf.for unsigned %arg16 = %c0 to %c1 step %c1 {
        %3 = memref.load %arg15[%arg6] : memref<4xi32, #gpu.address_space<workgroup>>
        %4 = memref.load %arg15[%arg6] : memref<4xi32, #gpu.address_space<workgroup>>
        %5 = arith.addi %4, %3 : i32
        memref.store %5, %arg15[%arg6] : memref<4xi32, #gpu.address_space<workgroup>>
        gpu.barrier
      }
      gpu.barrier
      affine.store %1, %arg15[symbol(%arg6)] : memref<4xi32, #gpu.address_space<workgroup>>
      gpu.terminator
    }
    affine.store %arg2, %arg1[0, 2] : memref<8x5xi32>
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
