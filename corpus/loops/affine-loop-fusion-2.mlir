module {
  func.func @main(%arg0: memref<7xi32>, %arg1: memref<9xi32>, %arg2: memref<6xi32>, %arg3: memref<5x5xi32>, %arg4: memref<5x6xi32>) {
    %c3_i32 = arith.constant 3 : i32
    affine.for %arg5 = -4 to 1 {
      %0 = affine.load %arg1[%arg5 + 6] : memref<9xi32>
      %1 = arith.muli %0, %c3_i32 : i32
      %2 = arith.subi %0, %1 : i32
      affine.store %2, %arg0[%arg5 + 5] : memref<7xi32>
    }
    affine.for %arg5 = -4 to 1 {
      %0 = affine.load %arg0[%arg5 + 5] : memref<7xi32>
      %1 = arith.muli %0, %c3_i32 : i32
      %2 = arith.muli %0, %1 : i32
      %3 = affine.load %arg2[%arg5 + 5] : memref<6xi32>
      %4 = arith.subi %3, %2 : i32
      affine.store %4, %arg2[%arg5 + 5] : memref<6xi32>
    }
    affine.for %arg5 = 0 to 4 {
      affine.for %arg6 = 0 to 5 {
        %0 = arith.index_cast %arg5 : index to i32
        affine.store %0, %arg3[%arg5 + 1, %arg6] : memref<5x5xi32>
      }
    }
    affine.for %arg5 = 0 to 4 {
      affine.for %arg6 = 0 to 5 {
        %0 = affine.load %arg3[%arg5 + 1, %arg6] : memref<5x5xi32>
        affine.store %0, %arg4[%arg5, %arg6] : memref<5x6xi32>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-fusion{mode=producer fast-mem-space=1}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
