module {
  func.func @main(%arg0: index, %arg1: memref<5xi64, strided<[1], offset: ?>>) {
    %c3 = arith.constant 3 : index
    %c0 = arith.constant 0 : index
    scf.forall (%arg2) = (%c0) to (%arg0) step (3) {
      %c-1_i64 = arith.constant -1 : i64
      %0 = memref.load %arg1[%arg2] : memref<5xi64, strided<[1], offset: ?>>
      %1 = arith.subi %c-1_i64, %0 : i64
      memref.store %1, %arg1[%arg2] : memref<5xi64, strided<[1], offset: ?>>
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
