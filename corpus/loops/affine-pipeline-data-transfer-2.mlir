module {
  func.func @main(%arg0: memref<10xi64>, %arg1: index) {
    %c0 = arith.constant 0 : index
    %c3 = arith.constant 3 : index
    %alloc = memref.alloc() : memref<3xi64, 1>
    %alloc_0 = memref.alloc() : memref<1xi32>
    affine.for %arg2 = 0 to 3 {
      affine.dma_start %arg0[%arg2 * 3], %alloc[0], %alloc_0[symbol(%c0)], %c3, %c3, %c3 : memref<10xi64>, memref<3xi64, 1>, memref<1xi32>
      affine.dma_wait %alloc_0[symbol(%c0)], %c3 : memref<1xi32>
      affine.for %arg3 = 0 to 3 {
        %3 = affine.load %alloc[%arg3] : memref<3xi64, 1>
        %4 = affine.load %arg0[%arg3] : memref<10xi64>
        %5 = arith.subi %3, %4 : i64
        affine.store %5, %arg0[%arg3] : memref<10xi64>
      }
    }
    memref.dealloc %alloc_0 : memref<1xi32>
    memref.dealloc %alloc : memref<3xi64, 1>
    %0 = affine.load %arg0[1] : memref<10xi64>
    %1 = affine.load %arg0[1] : memref<10xi64>
    %2 = arith.addi %1, %0 : i64
    affine.store %2, %arg0[2] : memref<10xi64>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-pipeline-data-transfer))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
