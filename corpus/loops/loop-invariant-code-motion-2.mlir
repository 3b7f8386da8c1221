module {
  func.func @main(%arg0: index, %arg1: memref<7xi64>) {
    %c5 = arith.constant 5 : index
    %c-1 = arith.constant -1 : index
    %c3_i64 = arith.constant 3 : i64
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg0]
    scf.for %arg2 = %c0 to %0 step %c1 {
      %1 = arith.addi %arg2, %c1 : index
      %2 = memref.load %arg1[%1] : memref<7xi64>
      affine.for %arg3 = -2 to affine_map<()[s0] -> (s0 - 2)>()[%arg0] {
        %3 = arith.addi %c3_i64, %2 : i64
        memref.store %3, %arg1[%arg2] : memref<7xi64>
        %4 = arith.muli %c-1, %arg2 : index
        %5 = arith.addi %4, %c5 : index
        %6 = memref.load %arg1[%5] : memref<7xi64>
        %7 = arith.addi %2, %6 : i64
        %8 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg2)
        memref.store %7, %arg1[%8] : memref<7xi64>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(loop-invariant-code-motion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
