module {
  memref.global @global0 : memref<8xf32> = dense<[-6.000000e+00, 5.000000e+00, 0.000000e+00, -5.000000e+00, 7.000000e+00, -9.000000e+00, -9.000000e+00, 3.000000e+00]>
  func.func @main(%arg0: memref<9x7xf32>, %arg1: memref<7xf32>) {
    %0 = memref.get_global @global0 : memref<8xf32>
    affine.for %arg2 = 0 to 7 {
      %1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg2)
      %2 = affine.load %0[%1] : memref<8xf32>
      %3 = affine.load %0[%arg2 + 1] : memref<8xf32>
      %4 = arith.subf %3, %2 : f32
      affine.store %4, %0[%arg2 + 1] : memref<8xf32>
      %5 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg2)
      %6 = affine.load %0[%5] : memref<8xf32>
      %7 = affine.for %arg3 = 0 to 6 iter_args(%arg4 = %3) -> (f32) {
        %11 = affine.load %arg0[%arg2, %arg3] : memref<9x7xf32>
        %12 = arith.subf %arg4, %11 : f32
        affine.yield %12 : f32
      }
      %8 = affine.load %0[%arg2 + 1] : memref<8xf32>
      %9 = arith.addf %8, %6 : f32
      %10 = arith.addf %7, %9 : f32
      affine.store %10, %arg1[%arg2] : memref<7xf32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(cse))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
