module {
  func.func @main(%arg0: memref<4xi64>, %arg1: index) {
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %0 = memref.load %arg0[%c0] : memref<4xi64>
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    scf.for %arg2 = %c2 to %c4 step %c1 {
      scf.for %arg3 = %c0 to %c2 step %c1 {
        %1 = arith.addi %arg3, %c2 : index
        %2 = memref.load %arg0[%1] : memref<4xi64>
        %3 = arith.addi %0, %2 : i64
        memref.store %3, %arg0[%c0] : memref<4xi64>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-for-to-while))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
