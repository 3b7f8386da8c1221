module {
  func.func @main(%arg0: memref<7x8xf32>, %arg1: index) -> (f32, f32) {
    %c1 = arith.constant 1 : index
    %c7 = arith.constant 7 : index
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    %cst = arith.constant 3.000000e+00 : f32
    %cast = memref.cast %arg0 : memref<7x8xf32> to memref<?x8xf32, strided<[8, ?], offset: ?>>
    %0 = arith.index_cast %arg1 : index to i32
    %1 = arith.sitofp %0 : i32 to f32
    %2 = arith.mulf %1, %cst : f32
    %3 = arith.addf %2, %1 : f32
    %4 = affine.load %cast[1, 3] : memref<?x8xf32, strided<[8, ?], offset: ?>>
    %5 = arith.subf %4, %3 : f32
    %6 = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%arg1]
    affine.store %5, %cast[1, symbol(%6)] : memref<?x8xf32, strided<[8, ?], offset: ?>>
    %7 = memref.load %cast[%c3, %6] : memref<?x8xf32, strided<[8, ?], offset: ?>>
    %c2 = arith.constant 2 : index
    %alloc = memref.alloc() : memref<8x8xf32>
    affine.for %arg2 = 0 to 8 {
      affine.for %arg3 = 0 to 8 {
        %9 = affine.apply affine_map<(d0) -> (d0 * 7)>(%arg2)
        %10 = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%arg3, %9)
        %11 = arith.index_cast %10 : index to i32
        %12 = arith.sitofp %11 : i32 to f32
        %13 = arith.mulf %2, %cst : f32
        %14 = arith.subf %12, %13 : f32
        affine.store %14, %alloc[%arg2, %arg3] : memref<8x8xf32>
      }
    }
    %alloc_0 = memref.alloc() : memref<8x8xf32>
    affine.for %arg2 = 0 to 8 {
      affine.for %arg3 = 0 to 8 {
        %9 = affine.apply affine_map<(d0, d1) -> (d0 * 7 + d1)>(%arg2, %arg3)
        %10 = arith.index_cast %9 : index to i32
        %11 = arith.sitofp %10 : i32 to f32
        %12 = arith.addf %4, %11 : f32
        memref.store %12, %alloc_0[%arg2, %arg3] : memref<8x8xf32>
      }
    }
    scf.parallel (%arg2, %arg3) = (%c0, %c0) to (%c2, %c7) step (%c1, %c1) {
      %9 = arith.index_cast %arg2 : index to i32
      %10 = arith.sitofp %9 : i32 to f32
      memref.store %10, %alloc_0[%arg2, %arg3] : memref<8x8xf32>
      scf.reduce 
    }
    scf.parallel (%arg2, %arg3) = (%c0, %c0) to (%c2, %c7) step (%c1, %c1) {
      %9 = memref.load %alloc_0[%arg2, %arg3] : memref<8x8xf32>
      %10 = arith.mulf %9, %cst : f32
      %11 = arith.subf %10, %9 : f32
      memref.store %11, %alloc_0[%arg2, %arg3] : memref<8x8xf32>
      scf.reduce 
    }
    %8 = affine.load %alloc[3, 0] : memref<8x8xf32>
    affine.for %arg2 = 0 to 6 {
      affine.for %arg3 = 0 to 6 {
        %9 = affine.apply affine_map<(d0) -> (d0 + 2)>(%arg3)
        %10 = affine.load %alloc_0[%arg2, %9] : memref<8x8xf32>
        %11 = arith.mulf %10, %cst : f32
        %12 = arith.subf %10, %11 : f32
        %13 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg3)
        affine.store %12, %alloc_0[%arg2, %13] : memref<8x8xf32>
      }
    }
    return %7, %8 : f32, f32
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-parallel-loop-fusion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
