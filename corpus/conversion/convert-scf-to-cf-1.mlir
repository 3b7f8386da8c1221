module {
  func.func @main(%arg0: memref<5xi32>) {
    %c3_i32 = arith.constant 3 : i32
    %c5 = arith.constant 5 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.forall (%arg1) in (5) {
      %0 = memref.load %arg0[%arg1] : memref<5xi32>
      %1 = memref.load %arg0[%arg1] : memref<5xi32>
      %2 = arith.muli %1, %c3_i32 : i32
      %3 = arith.subi %2, %0 : i32
      memref.store %3, %arg0[%arg1] : memref<5xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(convert-scf-to-cf))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
