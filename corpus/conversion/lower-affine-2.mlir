module {
  func.func @main(%arg0: memref<10xi8>) {
    %c3_i8 = arith.constant 3 : i8
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    %alloc = memref.alloc() : memref<3xi8, 1>
    %alloc_0 = memref.alloc() : memref<1xi32>
    affine.for %arg1 = 0 to 9 step 3 {
      affine.dma_start %arg0[%arg1], %alloc[0], %alloc_0[symbol(%c0)], %c3, %c3, %c3 : memref<10xi8>, memref<3xi8, 1>, memref<1xi32>
      affine.dma_wait %alloc_0[symbol(%c0)], %c3 : memref<1xi32>
      affine.for %arg2 = 0 to 3 {
        %0 = affine.load %alloc[%arg2] : memref<3xi8, 1>
        %1 = arith.muli %0, %c3_i8 : i8
        %2 = arith.subi %1, %0 : i8
        affine.store %2, %alloc[%arg2] : memref<3xi8, 1>
      }
    }
    memref.dealloc %alloc_0 : memref<1xi32>
    memref.dealloc %alloc : memref<3xi8, 1>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(lower-affine))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
