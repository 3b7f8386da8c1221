// RUN: not --crash loopfuzz-opt %s --affine-pipeline-data-transfer 2>&1 | FileCheck %s
// CAUSE: doubleBuffer creates a memref.alloc, but the pass does not name the memref dialect as one that it depends on, so it crashes on an input without memref ops.
//
// Workers load dialects ahead of the pass, so this test has no signature: it
// expects the crash. Once that is fixed, remove `not --crash` and check the output.

// CHECK: memref.alloc created with unregistered dialect
func.func @fetch(%far: memref<2xi32>, %near: memref<2xi32, 1>, %tag: memref<1xi32>, %count: index) {
  affine.for %i = 0 to 2 {
    affine.dma_start %far[%i], %near[0], %tag[0], %count : memref<2xi32>, memref<2xi32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %count : memref<1xi32>
  }
  return
}
