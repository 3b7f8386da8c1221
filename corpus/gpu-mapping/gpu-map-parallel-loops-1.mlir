module {
  func.func @main(%arg0: index, %arg1: index, %arg2: memref<5xindex>, %arg3: memref<5x5xindex>) {
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %0 = affine.max affine_map<()[s0] -> (s0, 0)>()[%arg0]
    scf.parallel (%arg4, %arg5) = (%c0, %c0) to (%0, %arg1) step (%c2, %c2) {
      %1 = memref.load %arg3[%arg4, %arg5] : memref<5x5xindex>
      %2 = memref.load %arg3[%arg4, %arg5] : memref<5x5xindex>
      %3 = arith.addi %2, %1 : index
      memref.store %3, %arg3[%arg4, %arg5] : memref<5x5xindex>
      scf.reduce 
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(gpu-map-parallel-loops))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
