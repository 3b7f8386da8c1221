module {
  func.func @main(%arg0: f32, %arg1: index, %arg2: index) -> f32 {
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc() : memref<7x8xf32>
    affine.for %arg3 = 0 to 7 {
      affine.for %arg4 = 0 to 8 {
        %4 = affine.apply affine_map<(d0) -> (d0 * 7)>(%arg3)
        %5 = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%arg4, %4)
        %6 = arith.index_cast %5 : index to i32
        %7 = arith.sitofp %6 : i32 to f32
        %8 = arith.addf %7, %arg0 : f32
        affine.store %8, %alloc[%arg3, %arg4] : memref<7x8xf32>
      }
    }
    %0 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg1]
    %c2 = arith.constant 2 : index
    %1 = affine.apply affine_map<()[s0] -> (s0 mod 2 + 2)>()[%arg1]
    %subview = memref.subview %alloc[%0, %c2] [1, %1] [1, 2] : memref<7x8xf32> to memref<?xf32, strided<[2], offset: ?>>
    memref.store %arg0, %subview[%c0] : memref<?xf32, strided<[2], offset: ?>>
    %2 = affine.apply affine_map<()[s0] -> (s0 - 2)>()[%1]
    %3 = memref.load %subview[%2] : memref<?xf32, strided<[2], offset: ?>>
    return %3 : f32
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(expand-strided-metadata))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
