module {
  func.func @main(%arg0: memref<8xi32>, %arg1: memref<7xi32>, %arg2: index, %arg3: memref<?x4xi32>) -> index {
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %0 = memref.load %arg1[%c2] : memref<7xi32>
    memref.store %0, %arg0[%c1] : memref<8xi32>
    %1 = affine.apply affine_map<()[s0] -> (s0 * 3 + 2)>()[%arg2]
    %2 = affine.apply affine_map<()[s0, s1] -> (s0 * 2 + s1 * 2)>()[%1, %arg2]
    gpu.launch blocks(%arg4, %arg5, %arg6) in (%arg10 = %c2, %arg11 = %c1, %arg12 = %c2) threads(%arg7, %arg8, %arg9) in (%arg13 = %c1, %arg14 = %c1, %arg15 = %c1) {
      %grid_dim_y = gpu.grid_dim  y
      %3 = arith.remui %arg15, %c4 : index
      %4 = memref.load %arg3[%3, %arg6] : memref<?x4xi32>
      %5 = affine.apply affine_map<()[s0, s1] -> (s0 * 2 + s1 + 1)>()[%arg4, %arg6]
      memref.store %4, %arg0[%5] : memref<8xi32>
      %6 = arith.index_cast %grid_dim_y : index to i32
      memref.store %6, %arg0[%5] : memref<8xi32>
      gpu.terminator
    }
    return %2 : index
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
