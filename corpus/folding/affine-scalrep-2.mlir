module {
  func.func @main(%arg0: memref<12x1xi8>, %arg1: index, %arg2: memref<9xi8>, %arg3: memref<9x6xi8>) {
    %c3_i8 = arith.constant 3 : i8
    %0 = affine.load %arg0[2, 0] : memref<12x1xi8>
    %1 = arith.muli %0, %c3_i8 : i8
    %2 = arith.addi %0, %1 : i8
    affine.store %2, %arg0[-symbol(%arg1) + 6, 0] : memref<12x1xi8>
    affine.for %arg4 = 0 to 7 {
      %3 = affine.load %arg2[%arg4] : memref<9xi8>
      %4 = affine.load %arg0[3, 0] : memref<12x1xi8>
      %5 = arith.xori %4, %3 : i8
      affine.store %5, %arg0[3, 0] : memref<12x1xi8>
      %6 = affine.for %arg5 = 0 to 6 iter_args(%arg6 = %1) -> (i8) {
        %7 = arith.index_cast %arg5 : index to i8
        %8 = arith.muli %7, %c3_i8 : i8
        %9 = arith.xori %8, %7 : i8
        %10 = affine.load %arg3[%arg4, %arg5] : memref<9x6xi8>
        %11 = arith.subi %10, %9 : i8
        affine.store %11, %arg3[%arg4, %arg5] : memref<9x6xi8>
        %12 = affine.load %arg3[%arg4, %arg5] : memref<9x6xi8>
        %13 = arith.addi %12, %arg6 : i8
        affine.yield %13 : i8
      }
      affine.store %2, %arg2[%arg4] : memref<9xi8>
      affine.for %arg5 = 0 to 2 {
        affine.store %6, %arg3[%arg4, %arg5] : memref<9x6xi8>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-fold-memref-alias-ops),func.func(affine-loop-unroll{unroll-factor=3 unroll-full-threshold=8}),func.func(affine-scalrep))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
