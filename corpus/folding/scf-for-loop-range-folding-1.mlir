module {
  func.func @main(%arg0: memref<11x7x1xi32>) {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    %c-4 = arith.constant -4 : index
    %c4 = arith.constant 4 : index
    scf.for %arg1 = %c-4 to %c3 step %c1 {
      %0 = arith.addi %arg1, %c4 : index
      %1 = arith.index_cast %0 : index to i32
      memref.store %1, %arg0[%c2, %c3, %c0] : memref<11x7x1xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-for-loop-range-folding))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
