module {
  func.func @main(%arg0: memref<5x7xi8>) {
    %c3_i8 = arith.constant 3 : i8
    %alloc = memref.alloc() : memref<5x7xi8>
    affine.for %arg1 = 0 to 5 step 5 {
      affine.for %arg2 = 0 to 7 {
        %0 = affine.load %arg0[((%arg1 floordiv 2) floordiv 3) floordiv 2 + 2, %arg1 * 3] : memref<5x7xi8>
        %1 = arith.muli %0, %c3_i8 : i8
        %2 = arith.subi %1, %0 : i8
        affine.store %2, %alloc[%arg1, %arg2] : memref<5x7xi8>
      }
    }
    affine.for %arg1 = 0 to 3 {
      affine.for %arg2 = 0 to 3 step 3 {
        affine.for %arg3 = 0 to 4 step 2 {
          %0 = affine.load %alloc[%arg1, %arg2] : memref<5x7xi8>
          %1 = affine.load %arg0[%arg2, %arg3] : memref<5x7xi8>
          affine.store %1, %arg0[%arg2, %arg3] : memref<5x7xi8>
          affine.store %0, %arg0[%arg1 floordiv 8 + 1, %arg3] : memref<5x7xi8>
        }
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(resolve-shaped-type-result-dims),func.func(affine-data-copy-generate))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
