module {
  func.func @main(%arg0: memref<6x8xi8>, %arg1: memref<6xi8>, %arg2: index) -> index {
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %0 = memref.load %arg1[%c1] : memref<6xi8>
    memref.store %0, %arg0[%c1, %c2] : memref<6x8xi8>
    %1 = memref.load %arg1[%c2] : memref<6xi8>
    memref.store %1, %arg1[%arg2] : memref<6xi8>
    %2 = affine.max affine_map<()[s0] -> (s0 * 2, s0 * -2)>()[%arg2]
    %3 = affine.min affine_map<()[s0] -> (s0 * 2, s0, s0)>()[%2]
    %4 = affine.min affine_map<()[s0] -> (s0, s0 - 1)>()[%3]
    return %4 : index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(flatten-memref))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
