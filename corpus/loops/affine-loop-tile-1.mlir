module {
  func.func @main(%arg0: memref<9xf32>) {
    %cst = arith.constant 3.000000e+00 : f32
    affine.for %arg1 = -1 to 6 {
      %cst_0 = arith.constant 2.000000e+00 : f32
      %0 = affine.load %arg0[%arg1 + 3] : memref<9xf32>
      %1 = arith.mulf %0, %cst : f32
      %2 = arith.mulf %cst_0, %1 : f32
      affine.store %2, %arg0[%arg1 + 1] : memref<9xf32>
      affine.for %arg2 = -4 to 2 {
        %3 = arith.index_cast %arg2 : index to i32
        %4 = arith.sitofp %3 : i32 to f32
        affine.store %4, %arg0[%arg2 + 5] : memref<9xf32>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-tile{tile-sizes=2,2}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
