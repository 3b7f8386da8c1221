module {
  func.func @main(%arg0: memref<9xi32>) {
    %c3_i32 = arith.constant 3 : i32
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c-7_i32 = arith.constant -7 : i32
    %c5_i8 = arith.constant 5 : i8
    %c-3_i8 = arith.constant -3 : i8
    %c3 = arith.constant 3 : index
    %c-3 = arith.constant -3 : index
    %c5 = arith.constant 5 : index
    %c3_i8 = arith.constant 3 : i8
    scf.for %arg1 = %c-3_i8 to %c5_i8 step %c3_i8  : i8 {
      %0 = arith.index_cast %arg1 : i8 to index
      %1 = affine.min affine_map<(d0)[s0] -> (-d0 + s0, 3)>(%0)[%c5]
      %2 = scf.for %arg2 = %c0 to %1 step %c1 iter_args(%arg3 = %c-7_i32) -> (i32) {
        scf.yield %arg3 : i32
      }
      %3 = arith.index_cast %arg1 : i8 to index
      %4 = arith.index_cast %3 : index to i32
      %5 = arith.addi %3, %c5 : index
      memref.store %4, %arg0[%5] : memref<9xi32>
      %6 = arith.index_cast %arg1 : i8 to index
      %7 = arith.addi %6, %c3 : index
      %8 = memref.load %arg0[%7] : memref<9xi32>
      %9 = arith.muli %8, %c3_i32 : i32
      %10 = arith.addi %9, %2 : i32
      %11 = arith.addi %c3, %6 : index
      memref.store %10, %arg0[%11] : memref<9xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-for-loop-canonicalization))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
