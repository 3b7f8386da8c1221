module {
  func.func @main(%arg0: memref<3xi8>, %arg1: i8, %arg2: memref<3xi8>) {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    affine.for %arg3 = 0 to 4 step 5 {
      affine.store %arg1, %arg0[%arg3 * -2 + %arg3 + 6 - 5] : memref<3xi8>
      %0 = arith.index_cast %arg3 : index to i8
      affine.store %0, %arg0[%arg3 * -2 + %arg3 + 6 - 5] : memref<3xi8>
      %1 = affine.load %arg0[%arg3 * -2 + %arg3 + 6 - 5] : memref<3xi8>
      %2 = arith.addi %1, %0 : i8
      affine.store %2, %arg0[%arg3] : memref<3xi8>
    }
    scf.forall (%arg3) in (2) {
      %0 = memref.load %arg0[%arg3] : memref<3xi8>
      memref.store %0, %arg2[%arg3] : memref<3xi8>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(convert-scf-to-cf),lift-cf-to-scf)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
