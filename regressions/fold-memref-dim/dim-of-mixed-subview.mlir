// RUN: loopfuzz-opt %s --pass-pipeline='builtin.module(func.func(fold-memref-dim))' | FileCheck %s
// RUN: loopfuzz repro %s --pipeline='builtin.module(func.func(fold-memref-dim))' --expect clean

// The position of a dimension is not the position of its size operand when a
// subview has static sizes too.

// CHECK-LABEL: @window_sizes
// CHECK-NOT: memref.dim
// CHECK: return %arg1, %arg2
func.func @window_sizes(%cube: memref<4x8x8x8xf32>, %rows: index, %columns: index) -> (index, index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %window = memref.subview %cube[0, 0, 0, 0] [3, %rows, 1, %columns] [1, 1, 1, 1]
      : memref<4x8x8x8xf32> to memref<3x?x?xf32, strided<[512, 64, 1]>>
  %height = memref.dim %window, %c1 : memref<3x?x?xf32, strided<[512, 64, 1]>>
  %width = memref.dim %window, %c2 : memref<3x?x?xf32, strided<[512, 64, 1]>>
  return %height, %width : index, index
}
