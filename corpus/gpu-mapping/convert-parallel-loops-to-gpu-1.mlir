module {
  func.func @main(%arg0: memref<6x1xi32>, %arg1: memref<2x5x1xi32>) {
    %c3 = arith.constant 3 : index
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    scf.parallel (%arg2) = (%c0) to (%c2) step (%c1) {
      scf.parallel (%arg3) = (%c0) to (%c4) step (%c1) {
        %0 = arith.minsi %c4, %arg3 : index
        scf.for %arg4 = %c0 to %0 step %c3 {
          %1 = arith.addi %arg3, %c1 : index
          %2 = memref.load %arg1[%arg2, %1, %c0] : memref<2x5x1xi32>
          %3 = arith.addi %arg3, %c1 : index
          memref.store %2, %arg1[%arg2, %3, %c0] : memref<2x5x1xi32>
        }
        scf.reduce 
      } {mapping = [#gpu.loop_dim_map<processor = thread_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
      scf.reduce 
    } {mapping = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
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
