module {
  func.func @main(%arg0: memref<4x4x3xi8>) {
    %c5_i8 = arith.constant 5 : i8
    %c1_i8 = arith.constant 1 : i8
    %c7_i8 = arith.constant 7 : i8
    %c-8_i8 = arith.constant -8 : i8
    %c8_i8 = arith.constant 8 : i8
    %c3 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    scf.parallel (%arg1, %arg2, %arg3) = (%c0, %c0, %c0) to (%c4, %c4, %c3) step (%c1, %c1, %c1) {
      %0 = arith.cmpi uge, %c8_i8, %c-8_i8 : i8
      %1 = ub.poison : i8
      %2 = arith.select %0, %1, %c-8_i8 : i8
      %3 = arith.extsi %2 : i8 to i64
      %4 = arith.trunci %3 : i64 to i8
      %5 = arith.shrui %4, %c5_i8 : i8
      memref.store %5, %arg0[%arg1, %arg2, %arg3] : memref<4x4x3xi8>
      scf.reduce 
    } {mapping = [#gpu.loop_dim_map<processor = block_y, map = (d0) -> (d0), bound = (d0) -> (d0)>, #gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>, #gpu.loop_dim_map<processor = block_z, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(convert-parallel-loops-to-gpu),gpu-kernel-outlining)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
