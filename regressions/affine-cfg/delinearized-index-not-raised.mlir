// RUN: loopfuzz-opt %s --pass-pipeline='builtin.module(func.func(affine-cfg))' | FileCheck %s
// RUN: loopfuzz repro %s --pipeline='builtin.module(func.func(affine-cfg))' --expect clean

// Accesses are raised through affine.delinearize_index, whether its basis is
// static or dynamic, and whether it has one result or several.

// CHECK-LABEL: @flatten
// CHECK: affine.for %[[I:.*]] = 0
// CHECK-NEXT: %[[V:.*]] = affine.load %arg0[%[[I]] floordiv 4, %[[I]] mod 4]
// CHECK-NEXT: affine.store %[[V]], %arg1[%[[I]]]
func.func @flatten(%grid: memref<3x4xf64>, %line: memref<?xf64>) {
  %c0 = arith.constant 0 : index
  %length = memref.dim %line, %c0 : memref<?xf64>
  affine.for %i = 0 to min affine_map<()[s0] -> (s0, 12)>()[%length] {
    %cell:2 = affine.delinearize_index %i into (3, 4) : index, index
    %v = memref.load %grid[%cell#0, %cell#1] : memref<3x4xf64>
    %slot = affine.delinearize_index %i into (%length) : index
    memref.store %v, %line[%slot] : memref<?xf64>
  }
  return
}
