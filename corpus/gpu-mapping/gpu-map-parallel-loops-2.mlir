module {
  func.func @main(%arg0: memref<4xf32>, %arg1: memref<6xf32>) {
    %c1 = arith.constant 1 : index
    %c5 = arith.constant 5 : index
    %c-1 = arith.constant -1 : index
    %c-3 = arith.constant -3 : index
    %cst = arith.constant 8.000000e+00 : f32
    %c9 = arith.constant 9 : index
    %c3 = arith.constant 3 : index
    scf.parallel (%arg2) = (%c3) to (%c9) step (%c3) {
      %0 = arith.addi %arg2, %c-3 : index
      %1 = memref.load %arg0[%0] : memref<4xf32>
      %2 = arith.subf %cst, %1 : f32
      %3 = arith.addi %arg2, %c-3 : index
      memref.store %2, %arg0[%3] : memref<4xf32>
      scf.reduce 
    }
    %c2 = arith.constant 2 : index
    scf.parallel (%arg2) = (%c-1) to (%c5) step (%c2) {
      %0 = memref.load %arg0[%c1] : memref<4xf32>
      %1 = affine.apply affine_map<(d0) -> (d0 + 2)>(%arg2)
      memref.store %0, %arg1[%1] : memref<6xf32>
      scf.reduce 
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(gpu-map-parallel-loops{mapping-policy=outermost-first}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
