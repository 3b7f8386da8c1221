module {
  func.func @main(%arg0: memref<i64>, %arg1: memref<8x10xi64>) {
    %c3_i64 = arith.constant 3 : i64
    affine.parallel (%arg2, %arg3) = (0, 0) to (7, 6) step (1, 5) {
      %0 = affine.load %arg1[%arg2 + 1, %arg3] : memref<8x10xi64>
      %1 = arith.muli %0, %c3_i64 : i64
      %2 = arith.subi %1, %0 : i64
      affine.store %2, %arg1[%arg2 + 1, %arg3] : memref<8x10xi64>
    }
    affine.for %arg2 = 0 to 7 {
      %0 = arith.index_cast %arg2 : index to i64
      affine.store %0, %arg1[0, %arg2 + 1] : memref<8x10xi64>
      affine.for %arg3 = 3 to 9 {
        %1 = arith.index_cast %arg3 : index to i64
        affine.store %1, %arg1[%arg2, %arg3 - 2] : memref<8x10xi64>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-normalize{promote-single-iter=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
