module {
  func.func @main(%arg0: index, %arg1: memref<4x5xi16>, %arg2: index, %arg3: memref<2x4xi32, strided<[5, 1], offset: ?>>) -> index {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %0 = affine.max affine_map<()[s0] -> (s0, 0)>()[%arg0]
    %1 = affine.min affine_map<()[s0] -> (s0, 2)>()[%0]
    affine.for %arg4 = 0 to 2 {
      affine.for %arg5 = 0 to affine_map<()[s0] -> (s0 + 1)>()[%1] {
        %6 = arith.index_cast %arg5 : index to i16
        %7 = affine.load %arg1[%arg4 + 2, %arg5] : memref<4x5xi16>
        %8 = arith.muli %6, %7 : i16
        affine.store %8, %arg1[%arg4 + 2, %arg5 + 1] : memref<4x5xi16>
      }
    }
    %2 = affine.max affine_map<()[s0] -> (s0, 1)>()[%arg2]
    %3 = affine.min affine_map<()[s0] -> (s0, 4)>()[%2]
    %4 = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%arg0, %3]
    %5 = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%1]
    scf.parallel (%arg4, %arg5) = (%c0, %1) to (%c2, %5) step (%c1, %c1) {
      %6 = memref.load %arg1[%arg4, %arg5] : memref<4x5xi16>
      %7 = arith.extui %6 : i16 to i32
      memref.store %7, %arg3[%arg4, %arg5] : memref<2x4xi32, strided<[5, 1], offset: ?>>
      scf.reduce 
    }
    return %4 : index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-super-vectorize{virtual-vector-size=8}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
