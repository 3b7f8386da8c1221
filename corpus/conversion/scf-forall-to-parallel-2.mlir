module {
  func.func @main(%arg0: memref<6xi32>, %arg1: memref<6xi32>) {
    %c6 = arith.constant 6 : index
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c-4 = arith.constant -4 : index
    scf.forall (%arg2) = (-4) to (0) step (1) {
      %0 = arith.addi %arg2, %c6 : index
      %1 = memref.load %arg1[%0] : memref<6xi32>
      %2 = affine.apply affine_map<(d0) -> (d0 + 6)>(%arg2)
      memref.store %1, %arg0[%2] : memref<6xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-forall-to-parallel))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
