module {
  func.func @main(%arg0: index, %arg1: memref<6x6xi32>) -> (index, index, index, i32) {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    %0 = arith.maxsi %arg0, %c1 : index
    %1 = arith.minsi %0, %c4 : index
    %2 = affine.apply affine_map<()[s0] -> (s0 mod 6)>()[%1]
    %3:2 = affine.delinearize_index %arg0 into (4) : index, index
    %4 = affine.linearize_index disjoint [%2, %c0, %3#1] by (%1, 4) : index
    %5:3 = affine.delinearize_index %4 into (2, 4) : index, index, index
    %6 = affine.parallel (%arg2, %arg3) = (2, 0) to (8, 6) step (1, 2) reduce ("addi") -> (i32) {
      %7 = affine.apply affine_map<(d0, d1) -> ((d0 + d1) floordiv 2)>(%arg3, %arg2)
      %8 = arith.index_cast %7 : index to i8
      %9 = arith.index_cast %8 : i8 to index
      %10 = arith.cmpi ule, %9, %c1 : index
      %11 = arith.index_cast %5#0 : index to i32
      %12 = arith.extui %10 : i1 to i32
      affine.store %12, %arg1[%arg2 - 2, %arg3] : memref<6x6xi32>
      affine.yield %11 : i32
    }
    return %3#0, %5#1, %5#2, %6 : index, index, index, i32
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(lower-affine),func.func(scf-for-to-while))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
