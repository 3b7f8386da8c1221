module {
  func.func @main(%arg0: memref<5xi32>, %arg1: index, %arg2: memref<9xi32>, %arg3: memref<7x5xi32>, %arg4: index) {
    affine.for %arg5 = 0 to 5 {
      %10 = affine.load %arg0[%arg5] : memref<5xi32>
      %11 = affine.load %arg2[%arg5] : memref<9xi32>
      %12 = arith.addi %11, %10 : i32
      affine.store %12, %arg0[%arg5] : memref<5xi32>
    }
    %c3 = arith.constant 3 : index
    %0 = affine.apply affine_map<()[s0, s1] -> (s0 + s1 - 2)>()[%arg1, %c3]
    %1 = affine.load %arg3[symbol(%0), 2] : memref<7x5xi32>
    %2 = affine.apply affine_map<()[s0] -> (s0 mod 6)>()[%arg4]
    %3 = affine.load %arg3[symbol(%2), 1] : memref<7x5xi32>
    %4 = arith.addi %1, %3 : i32
    affine.store %4, %arg2[symbol(%arg1)] : memref<9xi32>
    %5 = affine.load %arg2[3] : memref<9xi32>
    %6 = affine.load %arg2[3] : memref<9xi32>
    %7 = arith.muli %6, %5 : i32
    affine.store %7, %arg2[1] : memref<9xi32>
    %8 = affine.load %arg3[0, 1] : memref<7x5xi32>
    %9 = arith.subi %5, %8 : i32
    affine.store %9, %arg3[3, 3] : memref<7x5xi32>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
