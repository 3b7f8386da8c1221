module {
  func.func @main(%arg0: index, %arg1: memref<9x9xi8>, %arg2: index) -> (index, i8) {
    %c3 = arith.constant 3 : index
    %c5 = arith.constant 5 : index
    %c1_i8 = arith.constant 1 : i8
    %c0 = arith.constant 0 : index
    %0:2 = affine.if affine_set<() : (0 >= 0)>() -> (index, i8) {
      %1 = affine.load %arg1[3, 1] : memref<9x9xi8>
      %2 = arith.index_cast %1 : i8 to index
      %3 = arith.addi %2, %c0 : index
      %4 = affine.load %arg1[2, symbol(%arg0) + 1] : memref<9x9xi8>
      %5 = arith.index_cast %3 : index to i8
      %6 = arith.addi %4, %5 : i8
      %7 = arith.xori %6, %c1_i8 : i8
      affine.yield %3, %7 : index, i8
    } else {
      %1 = affine.apply affine_map<()[s0, s1, s2] -> ((s0 + s1 + s2 floordiv 3) floordiv 4)>()[%arg0, %arg2, %c5]
      %2 = affine.load %arg1[symbol(%1), 0] : memref<9x9xi8>
      %3 = arith.index_cast %2 : i8 to index
      %4 = arith.muli %3, %c3 : index
      %5 = arith.muli %4, %3 : index
      %6 = arith.muli %c0, %5 : index
      %7 = arith.index_cast %6 : index to i8
      %8 = arith.subi %c1_i8, %7 : i8
      affine.yield %6, %8 : index, i8
    }
    return %0#0, %0#1 : index, i8
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-simplify-structures))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
