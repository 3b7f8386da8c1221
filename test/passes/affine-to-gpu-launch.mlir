// RUN: %opt %s --pass-pipeline='builtin.module(func.func(convert-affine-to-gpu-launch))' | FileCheck %s

// CHECK-LABEL: @static_bounds
// CHECK: gpu.launch blocks(%[[B:[^,]*]], {{.*}} = %c3, {{.*}} threads(%[[T:[^,]*]], {{.*}} = %c16,
// CHECK: %[[SCALED:.*]] = arith.muli %[[B]], %c3
// CHECK: %[[I:.*]] = arith.addi %[[SCALED]], %c1
// CHECK-NEXT: affine.store %arg1, %arg0[%[[I]], %[[T]]]
func.func @static_bounds(%m: memref<8x16xf32>, %v: f32) {
  affine.for %i = 1 to 8 step 3 {
    affine.for %j = 0 to 16 {
      affine.store %v, %m[%i, %j] : memref<8x16xf32>
    }
  }
  return
}

// -----

// CHECK-LABEL: @may_be_empty
// CHECK: %[[GRID:.*]] = arith.maxui %{{.*}}, %c1
// CHECK: gpu.launch blocks(%[[B:[^,]*]], {{.*}} = %[[GRID]], {{.*}} threads(%[[T:[^,]*]], {{.*}} = %c1024,
// CHECK: affine.for %{{.*}} = %[[B]] to %arg2 step 2147483647
// CHECK: affine.for %{{.*}} = %[[T]] to 5000 step 1024
func.func @may_be_empty(%m: memref<?x5000xf32>, %v: f32, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 5000 {
      affine.store %v, %m[%i, %j] : memref<?x5000xf32>
    }
  }
  return
}

// -----

// CHECK-LABEL: @tiles
// CHECK: gpu.launch
// CHECK: affine.for %{{.*}} = affine_map<(d0)[s0] -> (d0 + s0)>{{.*}} to min {{.*}} step 32
func.func @tiles(%m: memref<30xf32>, %v: f32) {
  affine.for %i = 0 to 30 step 8 {
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to min affine_map<(d0) -> (d0 + 8, 30)>(%i) {
      affine.store %v, %m[%j] : memref<30xf32>
    }
  }
  return
}

// -----

// CHECK-LABEL: @interleaved
// CHECK: gpu.launch
func.func @interleaved(%m: memref<64xf32>) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 8 {
      %v = affine.load %m[%i + %j * 4 + 32] : memref<64xf32>
      affine.store %v, %m[%i + %j * 4] : memref<64xf32>
    }
  }
  return
}

// -----

// CHECK-LABEL: @total
// CHECK: %[[CELL:.*]] = memref.alloc() : memref<i32>
// CHECK: gpu.launch
// CHECK: arith.constant -128 : i8
// CHECK: memref.atomic_rmw maxs %{{.*}}, %[[CELL]][]
// CHECK-NEXT: gpu.terminator
// CHECK: %[[WIDE:.*]] = memref.load %[[CELL]][]
// CHECK: %[[RESULT:.*]] = arith.trunci %[[WIDE]]
// CHECK: return %[[RESULT]]
func.func @total(%m: memref<4x8xi8>, %init: i8) -> i8 {
  %all = affine.for %i = 0 to 4 iter_args(%outer = %init) -> i8 {
    %row = affine.for %j = 0 to 8 iter_args(%inner = %outer) -> i8 {
      %v = affine.load %m[%i, %j] : memref<4x8xi8>
      %next = arith.maxsi %inner, %v : i8
      affine.yield %next : i8
    }
    affine.yield %row : i8
  }
  return %all : i8
}

// -----

// CHECK-LABEL: @row_sums
// CHECK: gpu.launch {{.*}} workgroup(%[[CELL:[^ ]*]] : memref<f32, #gpu.address_space<workgroup>>)
// CHECK: scf.if
// CHECK-NEXT: memref.store %arg2, %[[CELL]][]
// CHECK: gpu.barrier
// CHECK: memref.atomic_rmw addf
// CHECK-NEXT: gpu.barrier
// CHECK: scf.if
// CHECK-NEXT: %[[SUM:.*]] = memref.load %[[CELL]][]
// CHECK-NEXT: affine.store %[[SUM]]
func.func @row_sums(%m: memref<4x8xf32>, %sums: memref<4xf32>, %init: f32) {
  affine.for %i = 0 to 4 {
    %row = affine.for %j = 0 to 8 iter_args(%acc = %init) -> f32 {
      %v = affine.load %m[%i, %j] : memref<4x8xf32>
      %next = arith.addf %acc, %v fastmath<reassoc> : f32
      affine.yield %next : f32
    }
    affine.store %row, %sums[%i] : memref<4xf32>
  }
  return
}

// -----

// CHECK-LABEL: @inner_recurrence
// CHECK: gpu.launch
// CHECK: affine.for {{.*}} iter_args
// CHECK-NEXT: arith.divf
func.func @inner_recurrence(%m: memref<4x8xf32>, %x: f32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 8 {
      %r = affine.for %k = 0 to affine_map<(d0) -> (d0)>(%j) iter_args(%acc = %x) -> f32 {
        %next = arith.divf %x, %acc : f32
        affine.yield %next : f32
      }
      affine.store %r, %m[%i, %j] : memref<4x8xf32>
    }
  }
  return
}

// -----

// CHECK-LABEL: @coupled_subscripts
// CHECK: gpu.launch
func.func @coupled_subscripts(%skewed: memref<?x?xf32>, %split: memref<?x4x?xf32>, %halves: memref<?x?xf32>, %n: index) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to 8 {
      %v = affine.load %halves[%i + symbol(%n), 0] : memref<?x?xf32>
      affine.store %v, %halves[%i, %j] : memref<?x?xf32>
      affine.store %v, %skewed[%i + %j, %j] : memref<?x?xf32>
      affine.store %v, %split[%i floordiv 4, %i mod 4, %j] : memref<?x4x?xf32>
    }
  }
  return
}

// -----

// The outer loop may be empty, and then nothing is divided.
// CHECK-LABEL: @inner_bound_that_may_trap
// CHECK-NOT: mod
// CHECK: gpu.launch
// CHECK: affine.for {{.*}} to affine_map<()[s0, s1] -> (s0 mod s1)>
func.func @inner_bound_that_may_trap(%m: memref<?x?xf32>, %rows: index, %width: index, %x: f32) {
  affine.for %i = 0 to %rows {
    affine.for %j = 0 to affine_map<()[s0, s1] -> (s0 mod s1)>()[%width, %rows] {
      affine.store %x, %m[%i, %j] : memref<?x?xf32>
    }
  }
  return
}
