module {
  func.func @main(%arg0: index, %arg1: i64) -> (index, i64) {
    %c1_i64 = arith.constant 1 : i64
    %c8 = arith.constant 8 : index
    %c3 = arith.constant 3 : index
    %0 = affine.apply affine_map<()[s0] -> (s0 + 4)>()[%arg0]
    %1 = arith.shrui %0, %c3 : index
    %2 = arith.divsi %1, %c8 : index
    %3 = arith.trunci %arg1 : i64 to i1
    %4 = arith.extui %3 : i1 to i64
    return %2, %4 : index, i64
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(int-range-optimizations))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
