module {
  func.func @main(%arg0: memref<10xi32>, %arg1: index) -> (i32, index) {
    %c1_i32 = arith.constant 1 : i32
    %0 = affine.for %arg2 = -4 to 4 iter_args(%arg3 = %c1_i32) -> (i32) {
      %2 = affine.load %arg0[-symbol(%arg1) + 6] : memref<10xi32>
      %3 = affine.load %arg0[%arg2 + 5] : memref<10xi32>
      %4 = arith.xori %3, %2 : i32
      %5 = arith.subi %arg3, %4 : i32
      affine.yield %5 : i32
    }
    %1 = affine.apply affine_map<()[s0] -> (((s0 - 1) floordiv 2) * 4)>()[%arg1]
    return %0, %1 : i32, index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(lower-affine))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
