module {
  func.func @main(%arg0: memref<10xi32>, %arg1: index) -> (index, i32) {
    %c-1 = arith.constant -1 : index
    %c-2_i32 = arith.constant -2 : i32
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg1]
    %1 = affine.max affine_map<()[s0] -> (s0, 1)>()[%arg1]
    %2 = arith.minsi %1, %c1 : index
    %subview = memref.subview %arg0[%0] [%2] [3] : memref<10xi32> to memref<?xi32, strided<[3], offset: ?>>
    %dim = memref.dim %subview, %c0 : memref<?xi32, strided<[3], offset: ?>>
    %3 = arith.addi %arg1, %1 : index
    %4 = arith.addi %c-1, %3 : index
    %5 = memref.generic_atomic_rmw %arg0[%4] : memref<10xi32> {
    ^bb0(%arg2: i32):
      %6 = arith.muli %c-2_i32, %arg2 : i32
      memref.atomic_yield %6 : i32
    }
    return %dim, %5 : index, i32
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(fold-memref-dim))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
