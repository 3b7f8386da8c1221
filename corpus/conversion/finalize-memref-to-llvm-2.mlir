module {
  func.func @main(%arg0: memref<7x5xi32>, %arg1: memref<7xi32>, %arg2: index, %arg3: memref<5xi32>) -> i32 {
    %c0 = arith.constant 0 : index
    %c4_i32 = arith.constant 4 : i32
    %c3 = arith.constant 3 : index
    %c3_i32 = arith.constant 3 : i32
    %c1 = arith.constant 1 : index
    %c0_i32 = arith.constant 0 : i32
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<7x5xi32> into memref<35xi32>
    %0 = memref.atomic_rmw muli %c0_i32, %arg1[%arg2] : (i32, memref<7xi32>) -> i32
    %1 = memref.load %collapse_shape[%c1] : memref<35xi32>
    %2 = arith.muli %0, %c3_i32 : i32
    %3 = arith.addi %2, %1 : i32
    %4 = memref.load %arg3[%c3] : memref<5xi32>
    %5 = arith.addi %4, %3 : i32
    memref.store %5, %arg3[%c1] : memref<5xi32>
    %6 = memref.atomic_rmw addi %c4_i32, %collapse_shape[%c0] : (i32, memref<35xi32>) -> i32
    return %6 : i32
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(finalize-memref-to-llvm)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
