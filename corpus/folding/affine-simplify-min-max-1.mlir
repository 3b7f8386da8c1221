module {
  func.func @main(%arg0: index) -> index {
    %0 = affine.apply affine_map<()[s0] -> (s0 mod 6)>()[%arg0]
    %1 = affine.min affine_map<()[s0] -> (s0, s0 - 1)>()[%0]
    %2 = affine.min affine_map<()[s0] -> (s0, -1)>()[%1]
    %3 = affine.min affine_map<()[s0] -> (s0 - 1, s0 * 2)>()[%2]
    return %3 : index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-simplify-min-max))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
