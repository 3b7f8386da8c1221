module {
  func.func @main(%arg0: index) -> (index, index, index, index) {
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    %0 = affine.max affine_map<()[s0] -> (s0, 1)>()[%arg0]
    %1 = affine.min affine_map<()[s0] -> (s0, 4)>()[%0]
    %2 = affine.apply affine_map<()[s0] -> (s0 mod 4 + 1)>()[%arg0]
    %3:3 = affine.delinearize_index %arg0 into (6, %1, %2) : index, index, index
    %4 = affine.apply affine_map<()[s0] -> (s0 mod 3)>()[%3#1]
    %5 = arith.remsi %4, %c2 : index
    %6 = affine.linearize_index disjoint [%4, %c0, %5] by (%c3, 1, 2) : index
    %7:3 = affine.delinearize_index %6 into (4, 2) : index, index, index
    return %3#0, %7#0, %7#1, %7#2 : index, index, index, index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-expand-index-ops-as-affine))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
