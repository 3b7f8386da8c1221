module {
  func.func @main(%arg0: memref<5x5x4xf32>, %arg1: memref<8xf32>, %arg2: index) {
    %c2 = arith.constant 2 : index
    %c-3 = arith.constant -3 : index
    %c7 = arith.constant 7 : index
    %c3 = arith.constant 3 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    scf.for %arg3 = %c0 to %c4 step %c1 {
      scf.for %arg4 = %c3 to %c7 step %c1 {
        scf.for %arg5 = %c0 to %c3 step %c1 {
          %0 = arith.addi %arg4, %c-3 : index
          %1 = memref.load %arg0[%arg3, %0, %arg5] : memref<5x5x4xf32>
          %2 = arith.muli %arg5, %c2 : index
          %3 = memref.load %arg0[%arg3, %2, %arg5] : memref<5x5x4xf32>
          %4 = arith.addf %3, %1 : f32
          %5 = arith.muli %arg5, %c2 : index
          memref.store %4, %arg0[%arg3, %5, %arg5] : memref<5x5x4xf32>
        }
      }
    }
    affine.for %arg3 = 2 to 10 {
      %0 = affine.load %arg0[1, 0, 0] : memref<5x5x4xf32>
      %1 = affine.load %arg1[%arg3 - 2] : memref<8xf32>
      %2 = arith.subf %0, %1 : f32
      affine.store %2, %arg1[%arg3 - 2] : memref<8xf32>
      %3 = affine.load %arg1[symbol(%arg2)] : memref<8xf32>
      %4 = arith.subf %0, %3 : f32
      %5 = affine.load %arg0[%arg3 mod 5, 2, %arg3 mod 4] : memref<5x5x4xf32>
      %6 = arith.addf %5, %4 : f32
      affine.store %6, %arg0[%arg3 mod 5, 2, %arg3 mod 4] : memref<5x5x4xf32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-for-to-while),func.func(test-scf-uplift-while-to-for))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
