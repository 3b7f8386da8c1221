module {
  func.func @main(%arg0: index, %arg1: memref<1x5xi64>, %arg2: index) -> (index, index) {
    %c3 = arith.constant 3 : index
    affine.for %arg3 = 1 to 4 {
      affine.for %arg4 = 0 to 3 {
        %9 = affine.load %arg1[0, %arg4] : memref<1x5xi64>
        %10 = arith.index_cast %arg3 : index to i64
        %11 = arith.subi %10, %9 : i64
        %12 = affine.apply affine_map<(d0) -> (d0 mod 2 + 1)>(%arg4)
        affine.store %11, %arg1[0, %12] : memref<1x5xi64>
      }
    }
    %0 = affine.apply affine_map<()[s0] -> (s0 floordiv 2)>()[%arg0]
    %1 = affine.apply affine_map<()[s0] -> (s0 mod 2)>()[%0]
    %2 = affine.apply affine_map<()[s0] -> (s0 mod 2)>()[%0]
    %3 = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%1, %2]
    %4 = affine.max affine_map<()[s0] -> (s0 mod 6, -1, 2)>()[%1]
    %5 = affine.min affine_map<()[s0] -> (s0, 6)>()[%4]
    %6 = affine.min affine_map<()[s0, s1] -> (s0 * 2, s1 floordiv 4, s0)>()[%5, %2]
    %7 = affine.max affine_map<()[s0] -> (s0, 0)>()[%arg2]
    %8 = affine.max affine_map<()[s0, s1] -> (s0 mod 3 + (s0 floordiv 3) * 3, s1 - 1)>()[%7, %6]
    return %3, %8 : index, index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-coalescing),remove-dead-values,func.func(affine-simplify-structures))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
