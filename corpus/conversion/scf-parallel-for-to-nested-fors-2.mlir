module {
  func.func @main(%arg0: memref<3x1x4xf32>, %arg1: memref<3x2x3xf32>) {
    %c3 = arith.constant 3 : index
    %c5 = arith.constant 5 : index
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %c-1 = arith.constant -1 : index
    %c-4 = arith.constant -4 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    scf.forall (%arg2, %arg3, %arg4) = (-4, 0, -1) to (-1, 4, 3) step (1, 5, 2) {
      %0 = arith.index_cast %arg4 : index to i32
      %1 = arith.sitofp %0 : i32 to f32
      %2 = affine.apply affine_map<(d0) -> (d0 + 4)>(%arg2)
      %3 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg4)
      %4 = memref.load %arg1[%2, %c0, %3] : memref<3x2x3xf32>
      %5 = arith.subf %4, %1 : f32
      %6 = arith.addi %arg2, %c4 : index
      %7 = arith.addi %c1, %arg4 : index
      memref.store %5, %arg1[%6, %c0, %7] : memref<3x2x3xf32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-forall-to-parallel),func.func(scf-parallel-for-to-nested-fors))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
