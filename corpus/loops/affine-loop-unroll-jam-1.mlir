module {
  func.func @main(%arg0: memref<5x3x4xi8>) {
    affine.for %arg1 = 0 to 4 {
      %c4 = arith.constant 4 : index
      %c0 = arith.constant 0 : index
      %c2 = arith.constant 2 : index
      scf.forall (%arg2) = (0) to (4) step (2) {
        %0 = affine.min affine_map<(d0)[s0] -> (-d0 + s0, 2)>(%arg2)[%c4]
        %c1 = arith.constant 1 : index
        scf.for %arg3 = %c0 to %0 step %c1 {
          %c1_i8 = arith.constant 1 : i8
          memref.store %c1_i8, %arg0[%arg2, %c0, %c1] : memref<5x3x4xi8>
        }
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
