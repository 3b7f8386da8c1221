module {
  func.func @main(%arg0: index, %arg1: memref<?x3xi16>) -> i16 {
    %c4 = arith.constant 4 : index
    %0 = affine.parallel (%arg2, %arg3) = (3, 0) to (4, 2) step (2, 2) reduce ("addi") -> (i16) {
      %1 = arith.index_cast %arg2 : index to i16
      %2 = arith.cmpi uge, %arg2, %c4 : index
      %3 = scf.if %2 -> (i16) {
        %5 = affine.load %arg1[%arg2 - 2, %arg3] : memref<?x3xi16>
        %6 = arith.addi %1, %5 : i16
        scf.yield %6 : i16
      } else {
        %c3_i16 = arith.constant 3 : i16
        %5 = arith.muli %1, %c3_i16 : i16
        %6 = arith.subi %1, %5 : i16
        scf.yield %6 : i16
      }
      %4 = affine.load %arg1[%arg2, %arg3] : memref<?x3xi16>
      affine.store %3, %arg1[%arg2 - 3, %arg3] : memref<?x3xi16>
      affine.yield %4 : i16
    }
    return %0 : i16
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
