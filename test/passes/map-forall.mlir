// RUN: %opt %s --pass-pipeline='builtin.module(func.func(gpu-map-forall))' | FileCheck %s --implicit-check-not=scf.forall --implicit-check-not=gpu.barrier

// CHECK-LABEL: @siblings
// CHECK: gpu.launch blocks(%[[B:[^,]*]], {{.*}} = %c4, {{.*}} threads(%[[T:[^,]*]], {{.*}} = %c8, {{.*}} workgroup(
// CHECK: %[[TILE:.*]] = memref.memory_space_cast
// CHECK: memref.store %{{.*}}, %[[TILE]][%[[T]]]
// CHECK-NEXT: gpu.barrier
// CHECK: arith.cmpi slt, %[[T]], %c3
// CHECK: memref.load %[[TILE]]
// CHECK: gpu.barrier
// CHECK: arith.cmpi eq, %[[T]], %c0
// CHECK-NEXT: scf.if
// CHECK-NEXT: memref.store %arg1, %arg0[%[[B]], %[[B]]]
func.func @siblings(%m: memref<4x8xf32>, %x: f32) {
  scf.forall (%b) in (4) {
    %tile = memref.alloca() : memref<8xf32>
    scf.forall (%t) in (8) {
      %v = memref.load %m[%b, %t] : memref<4x8xf32>
      memref.store %v, %tile[%t] : memref<8xf32>
    } {mapping = [#gpu.thread<x>]}
    scf.forall (%t) = (1) to (7) step (2) {
      %v = memref.load %tile[%t] : memref<8xf32>
      memref.store %v, %m[%b, %t] : memref<4x8xf32>
    } {mapping = [#gpu.thread<x>]}
    memref.store %x, %m[%b, %b] : memref<4x8xf32>
  } {mapping = [#gpu.block<x>]}
  return
}

// -----

// CHECK-LABEL: @larger_than_the_block
// CHECK: gpu.launch {{.*}} threads(%[[X:[^,]*]], %[[Y:[^,]*]],
// CHECK: arith.cmpi eq, %[[Y]], %c0
// CHECK: scf.for %[[I:.*]] = %[[X]] to %c100 step %c4
// CHECK-NEXT: memref.store %[[I]], %arg0[%[[I]]]
func.func @larger_than_the_block(%m: memref<100xindex>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c4, %sz = %c1) {
    scf.forall (%i) in (100) {
      memref.store %i, %m[%i] : memref<100xindex>
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}

// -----

// CHECK-LABEL: @dynamic_and_empty
// CHECK: %[[COUNT:.*]] = arith.maxsi %arg1, %c0
// CHECK: %[[GRID:.*]] = arith.maxui %{{.*}}, %c1
// CHECK: gpu.launch blocks({{.*}} = %[[GRID]], {{.*}} threads(%[[T:[^,]*]], {{.*}} = %c1
// CHECK: scf.for %{{.*}} to %[[COUNT]] step
// CHECK: arith.cmpi slt, %[[T]], %c0
func.func @dynamic_and_empty(%m: memref<?xindex>, %n: index) {
  scf.forall (%i, %j) in (%n, 0) {
    memref.store %j, %m[%i] : memref<?xindex>
  } {mapping = [#gpu.block<y>, #gpu.thread<x>]}
  return
}

// -----

// CHECK-LABEL: @linear
// CHECK: gpu.launch {{.*}} threads(%[[T:[^,]*]], {{.*}} = %c15,
// CHECK: %[[J:.*]] = arith.remui %[[T]], %c5
// CHECK: %[[I:.*]] = arith.divui %[[T]], %c5
// CHECK: memref.store %[[I]], %arg0[%[[I]], %[[J]]]
func.func @linear(%m: memref<3x5xindex>) {
  scf.forall (%i, %j) in (3, 5) {
    memref.store %i, %m[%i, %j] : memref<3x5xindex>
  } {mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]}
  return
}
