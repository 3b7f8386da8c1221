// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-pipeline-data-transfer: operand #N does not dominate this use
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: doubleBuffer allocates before the loop with the old buffer's dynamic size, even if that is computed inside the loop.
//
// affine-pipeline-data-transfer must leave IR that verifies, prints and parses back.
//
// operand #0 does not dominate this use

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: index, %arg2: index, %arg3: memref<2xi32>) {
    affine.for %arg4 = 0 to 2 {
      %0 = arith.addi %arg1, %arg1 : index
      %alloc = memref.alloc(%0) : memref<?xi32, 1 : i32>
      affine.dma_start %arg0[%arg1 - 1], %alloc[0], %arg3[symbol(%arg2)], %arg1 : memref<2xi32>, memref<?xi32, 1 : i32>, memref<2xi32>
      affine.dma_wait %arg3[symbol(%arg2)], %arg1 : memref<2xi32>
      %1 = memref.load %alloc[%arg1] : memref<?xi32, 1 : i32>
    }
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
