module {
  func.func @main(%arg0: memref<5x4x4xi32>) {
    %c3 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    scf.parallel (%arg1, %arg2, %arg3) = (%c0, %c0, %c0) to (%c4, %c3, %c4) step (%c1, %c1, %c1) {
      %0 = arith.index_cast %arg2 : index to i32
      %1 = arith.addi %arg1, %c1 : index
      %2 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg2)
      %3 = memref.load %arg0[%1, %2, %arg3] : memref<5x4x4xi32>
      %4 = arith.xori %3, %0 : i32
      %5 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg1)
      %6 = arith.addi %arg2, %c1 : index
      memref.store %4, %arg0[%5, %6, %arg3] : memref<5x4x4xi32>
      scf.reduce 
    } {mapping = [#gpu.loop_dim_map<processor = sequential, map = (d0) -> (d0), bound = (d0) -> (d0)>, #gpu.loop_dim_map<processor = block_y, map = (d0) -> (d0), bound = (d0) -> (d0)>, #gpu.loop_dim_map<processor = block_z, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(convert-parallel-loops-to-gpu))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
