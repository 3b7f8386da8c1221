module {
  func.func @main(%arg0: index, %arg1: memref<7x8xi32>) {
    %c2 = arith.constant 2 : index
    %c7 = arith.constant 7 : index
    %c3 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    scf.for %arg2 = %c3 to %c7 step %c1 {
      %0 = arith.addi %arg2, %c1 : index
      %1 = arith.addi %0, %arg0 : index
      %2 = arith.index_cast %1 : index to i32
      %3 = memref.load %arg1[%c2, %c1] : memref<7x8xi32>
      %4 = arith.subi %2, %3 : i32
      memref.store %4, %arg1[%c2, %c1] : memref<7x8xi32>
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
