module {
  func.func @main(%arg0: memref<6x7xi32>, %arg1: memref<8xi32>) {
    %c3_i32 = arith.constant 3 : i32
    %alloc = memref.alloc() : memref<7x6xi32>
    affine.for %arg2 = 2 to 9 step 4 {
      affine.for %arg3 = 0 to 6 step 5 {
        %c2_i32 = arith.constant 2 : i32
        %0 = affine.load %arg0[%arg2 - 2, %arg2 floordiv 3 + 1] : memref<6x7xi32>
        %1 = arith.muli %c2_i32, %c3_i32 : i32
        %2 = arith.addi %1, %0 : i32
        affine.store %2, %alloc[%arg2, %arg3] : memref<7x6xi32>
      }
    }
    affine.for %arg2 = 2 to 9 step 4 {
      affine.for %arg3 = 0 to 6 step 5 {
        %0 = affine.load %alloc[%arg2, %arg3] : memref<7x6xi32>
        affine.store %0, %arg1[%arg3] : memref<8xi32>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-fusion{mode=greedy}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
