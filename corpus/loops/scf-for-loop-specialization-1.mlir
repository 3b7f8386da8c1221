module {
  func.func @main(%arg0: memref<6x4x5xi32>) {
    %c2_i32 = arith.constant 2 : i32
    %c1_i8 = arith.constant 1 : i8
    %c0_i8 = arith.constant 0 : i8
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %c10 = arith.constant 10 : index
    %c3 = arith.constant 3 : index
    scf.forall (%arg1, %arg2) = (1, 2) to (3, 10) step (3, 4) {
      %0 = affine.min affine_map<(d0)[s0] -> (-d0 + s0, 3)>(%arg1)[%c3]
      %1 = affine.min affine_map<(d0)[s0] -> (-d0 + s0, 4)>(%arg2)[%c10]
      %2 = arith.index_cast %0 : index to i8
      scf.for %arg3 = %c0_i8 to %2 step %c1_i8  : i8 {
        scf.for %arg4 = %c0 to %1 step %c1 {
          %3 = affine.apply affine_map<(d0) -> (d0 - 2)>(%arg2)
          memref.store %c2_i32, %arg0[%c2, %c0, %3] : memref<6x4x5xi32>
        }
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-for-loop-specialization))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
