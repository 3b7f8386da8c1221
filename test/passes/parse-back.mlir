// RUN: %opt %s --pass-pipeline='builtin.module(func.func(affine-cfg,fold-memref-dim))' | %opt | FileCheck %s

// MLIR's parser confuses some operands that are printed inside a map.

// CHECK-LABEL: @results_of_one_op
// CHECK: affine.load
func.func @results_of_one_op(%m: memref<?x?xf32>, %window: memref<?x?xf32>) -> f32 {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %window : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  %v = memref.load %m[%sizes#0, %sizes#1] : memref<?x?xf32>
  return %v : f32
}

// -----

// CHECK-LABEL: @dimension_and_symbol
// CHECK: %[[N:.*]] = affine.apply affine_map<()[s0] -> (s0)>()[%arg1]
// CHECK: affine.load %arg0[%arg1 * symbol(%[[N]])]
func.func @dimension_and_symbol(%m: memref<?xf32>, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %row = memref.alloca(%n) : memref<?xf32>
  %size = memref.dim %row, %c0 : memref<?xf32>
  %v = affine.load %m[%n * symbol(%size)] : memref<?xf32>
  return %v : f32
}
