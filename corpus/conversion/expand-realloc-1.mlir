module {
  func.func @main(%arg0: i32) -> i32 {
    %alloc = memref.alloc() : memref<1xi32>
    affine.for %arg1 = 0 to 1 {
      %5 = arith.index_cast %arg1 : index to i32
      %6 = arith.addi %arg0, %5 : i32
      affine.store %6, %alloc[%arg1] : memref<1xi32>
    }
    %0 = memref.realloc %alloc : memref<1xi32> to memref<5xi32>
    %1 = memref.realloc %0 : memref<5xi32> to memref<6xi32>
    %2 = affine.load %1[3] : memref<6xi32>
    %3 = arith.addi %arg0, %2 : i32
    affine.store %3, %1[3] : memref<6xi32>
    %4 = affine.load %1[0] : memref<6xi32>
    memref.dealloc %1 : memref<6xi32>
    return %4 : i32
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(expand-realloc))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
