// RUN: loopfuzz-opt %s --pass-pipeline='builtin.module(func.func(gpu-map-forall))' | FileCheck %s
// RUN: loopfuzz repro %s --pipeline='builtin.module(func.func(gpu-map-forall))' --expect clean

// Every use of a forall's index is replaced: two in one op, and those in a
// nested region.

// CHECK-LABEL: @clamp_diagonal
// CHECK: gpu.launch {{.*}} threads(%[[T:[^,]*]],
// CHECK-NOT: scf.forall
// CHECK: memref.load %arg0[%[[T]], %[[T]]]
// CHECK: scf.if
// CHECK-NEXT: memref.store %arg1, %arg0[%[[T]], %[[T]]]
func.func @clamp_diagonal(%matrix: memref<6x6xi32>, %limit: i32) {
  scf.forall (%i) in (6) {
    %v = memref.load %matrix[%i, %i] : memref<6x6xi32>
    %exceeds = arith.cmpi sgt, %v, %limit : i32
    scf.if %exceeds {
      memref.store %limit, %matrix[%i, %i] : memref<6x6xi32>
    }
  } {mapping = [#gpu.thread<x>]}
  return
}
