// RUN: %opt %s --pass-pipeline='builtin.module(func.func(fold-memref-dim))' | FileCheck %s --implicit-check-not=memref.dim

// CHECK-LABEL: @allocations
// CHECK-SAME: (%[[A:.*]]: index, %[[B:.*]]: index,
// CHECK: return %[[B]], %[[A]], %[[B]], %[[A]]
func.func @allocations(%a: index, %b: index, %bytes: memref<?xi8>, %old: memref<4xf32>) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %heap = memref.alloc(%a, %b) : memref<?x3x?xf32>
  %stack = memref.alloca(%a) : memref<2x3x?xf32>
  %grown = memref.realloc %old(%b) : memref<4xf32> to memref<?xf32>
  %view = memref.view %bytes[%c0][%b, %a] : memref<?xi8> to memref<?x5x?xf32>
  %0 = memref.dim %heap, %c2 : memref<?x3x?xf32>
  %1 = memref.dim %stack, %c2 : memref<2x3x?xf32>
  %2 = memref.dim %grown, %c0 : memref<?xf32>
  %3 = memref.dim %view, %c2 : memref<?x5x?xf32>
  return %0, %1, %2, %3 : index, index, index, index
}

// -----

// CHECK-LABEL: @ambiguous_unit_dimension
// CHECK-SAME: %[[A:[^:]*]]: index, %[[B:.*]]: index)
// CHECK: %[[ONE:.*]] = arith.constant 1 : index
// CHECK: return %[[ONE]], %[[B]]
func.func @ambiguous_unit_dimension(%m: memref<?x?x?x?xf32>, %a: index, %b: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %s = memref.subview %m[0, 0, 0, 0] [1, 1, %a, %b] [1, 1, 1, 1] : memref<?x?x?x?xf32> to memref<1x?x?xf32, strided<[?, ?, 1]>>
  %0 = memref.dim %s, %c0 : memref<1x?x?xf32, strided<[?, ?, 1]>>
  %1 = memref.dim %s, %c2 : memref<1x?x?xf32, strided<[?, ?, 1]>>
  return %0, %1 : index, index
}

// -----

// CHECK-LABEL: @reshapes
// CHECK-SAME: %[[A:[^:]*]]: index, %[[B:.*]]: index)
// CHECK: %[[ROWS:.*]] = arith.muli %[[A]], %c3
// CHECK: return %[[B]], %[[ROWS]]
func.func @reshapes(%m: memref<?xf32>, %a: index, %b: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %e = memref.expand_shape %m [[0, 1, 2]] output_shape [%a, 3, %b] : memref<?xf32> into memref<?x3x?xf32>
  %c = memref.collapse_shape %e [[0, 1], [2]] : memref<?x3x?xf32> into memref<?x?xf32>
  %t = memref.transpose %c (i, j) -> (j, i) : memref<?x?xf32> to memref<?x?xf32, strided<[1, ?]>>
  %0 = memref.dim %t, %c0 : memref<?x?xf32, strided<[1, ?]>>
  %1 = memref.dim %t, %c1 : memref<?x?xf32, strided<[1, ?]>>
  return %0, %1 : index, index
}

// -----

// CHECK-LABEL: @casts
// CHECK-SAME: %[[N:[^:]*]]: index)
// CHECK: return %[[N]]
func.func @casts(%m: memref<?xf32>, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %r = memref.reinterpret_cast %m to offset: [0], sizes: [2, %n], strides: [%n, 1] : memref<?xf32> to memref<2x?xf32, strided<[?, 1]>>
  %u = memref.cast %r : memref<2x?xf32, strided<[?, 1]>> to memref<*xf32>
  %back = memref.cast %u : memref<*xf32> to memref<?x?xf32>
  %0 = memref.dim %back, %c1 : memref<?x?xf32>
  return %0 : index
}

// -----

// CHECK-LABEL: @unknown_dimension
// CHECK-COUNT-2: memref.dim
func.func @unknown_dimension(%n: index, %dim: index) -> (index, index) {
  %c7 = arith.constant 7 : index
  %m = memref.alloc(%n) : memref<?x2xf32>
  %0 = memref.dim %m, %dim : memref<?x2xf32>
  %1 = memref.dim %m, %c7 : memref<?x2xf32>
  return %0, %1 : index, index
}

// -----

// CHECK-LABEL: @size_is_an_affine_dimension
// CHECK: affine.for %[[I:.*]] = 0
// CHECK: affine.apply affine_map<(d0) -> (d0 + 1)>(%[[I]])
// CHECK: affine.min affine_map<(d0)[s0] -> (d0 * s0)>(%[[I]])[%[[I]]]
func.func @size_is_an_affine_dimension(%out: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 4 {
    %m = memref.alloca(%i) : memref<?xf32>
    %size = memref.dim %m, %c0 : memref<?xf32>
    %next = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%size]
    %square = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%size]
    memref.store %square, %out[%next] : memref<?xindex>
  }
  return
}

// -----

// CHECK-LABEL: @unreachable_cycle
// CHECK: memref.dim
func.func @unreachable_cycle() -> index {
  %c0 = arith.constant 0 : index
  return %c0 : index
^never:
  %m = memref.cast %m : memref<?xf32> to memref<?xf32>
  %0 = memref.dim %m, %c0 : memref<?xf32>
  return %0 : index
}
