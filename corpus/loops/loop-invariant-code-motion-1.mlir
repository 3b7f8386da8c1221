module {
  func.func @main(%arg0: memref<8x8xi32>, %arg1: index, %arg2: memref<6x?xi32>) {
    %c-1 = arith.constant -1 : index
    %c-3 = arith.constant -3 : index
    %c1 = arith.constant 1 : index
    %c9 = arith.constant 9 : index
    %c3 = arith.constant 3 : index
    %0 = arith.index_cast %arg1 : index to i32
    %1 = affine.load %arg0[3, 3] : memref<8x8xi32>
    %2 = arith.muli %0, %1 : i32
    affine.store %2, %arg0[symbol(%arg1), 2] : memref<8x8xi32>
    scf.for %arg3 = %c3 to %c9 step %c1 {
      scf.for %arg4 = %c1 to %c3 step %c1 {
        %3 = arith.addi %arg3, %c-3 : index
        %4 = memref.load %arg2[%3, %arg4] : memref<6x?xi32>
        %5 = arith.addi %arg3, %c-1 : index
        %6 = arith.addi %c-1, %arg4 : index
        memref.store %4, %arg0[%5, %6] : memref<8x8xi32>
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
