module {
  func.func @main(%arg0: i32, %arg1: memref<4xi32>, %arg2: index, %arg3: memref<5xi32>, %arg4: memref<4x1xi32>) {
    %c-1 = arith.constant -1 : index
    affine.for %arg5 = 0 to 2 {
      %3 = arith.ori %arg0, %arg0 : i32
      memref.store %3, %arg1[%arg5] : memref<4xi32>
    }
    %0 = affine.load %arg1[2] : memref<4xi32>
    %1 = affine.load %arg1[0] : memref<4xi32>
    %2 = arith.addi %0, %1 : i32
    affine.store %2, %arg1[3] : memref<4xi32>
    affine.for %arg5 = 2 to 4 {
      affine.for %arg6 = 0 to 1 {
        %3 = memref.load %arg3[%arg6] : memref<5xi32>
        %4 = affine.apply affine_map<(d0) -> (d0 - 1)>(%arg5)
        %5 = memref.load %arg4[%4, %arg6] : memref<4x1xi32>
        %6 = arith.muli %5, %3 : i32
        %7 = arith.addi %c-1, %arg5 : index
        memref.store %6, %arg4[%7, %arg6] : memref<4x1xi32>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-raise-from-memref))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
