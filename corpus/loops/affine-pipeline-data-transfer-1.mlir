module {
  func.func @main(%arg0: memref<8xi32>, %arg1: memref<7xi32>, %arg2: memref<4xi32>, %arg3: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = affine.load %arg1[2] : memref<7xi32>
    affine.store %0, %arg0[1] : memref<8xi32>
    %1 = affine.apply affine_map<()[s0] -> (s0 mod 3 + 1)>()[%arg3]
    %alloc = memref.alloc(%1) : memref<?xi32, 1>
    %alloc_0 = memref.alloc() : memref<1xi32>
    affine.for %arg4 = 0 to 3 {
      affine.dma_start %arg2[%arg4], %alloc[0], %alloc_0[symbol(%c0)], %c1 : memref<4xi32>, memref<?xi32, 1>, memref<1xi32>
      affine.dma_wait %alloc_0[symbol(%c0)], %c1 : memref<1xi32>
      affine.for %arg5 = 0 to 1 {
        %2 = affine.load %alloc[%arg5] : memref<?xi32, 1>
        affine.store %2, %arg0[%arg5 * 2] : memref<8xi32>
      }
    }
    memref.dealloc %alloc_0 : memref<1xi32>
    memref.dealloc %alloc : memref<?xi32, 1>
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
