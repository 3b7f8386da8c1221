// RUN: loopfuzz-opt %s --pass-pipeline='builtin.module(func.func(convert-affine-to-gpu-launch{gpu-block-dims=1 gpu-thread-dims=0}))' | FileCheck %s
// RUN: loopfuzz repro %s --pipeline='builtin.module(func.func(convert-affine-to-gpu-launch{gpu-block-dims=1 gpu-thread-dims=0}))' --expect clean

// A mapped loop may carry a reduction, and its result is still there afterwards.

// CHECK-LABEL: @sum_of_squares
// CHECK: %[[CELL:.*]] = memref.alloc() : memref<i32>
// CHECK: memref.store %arg1, %[[CELL]][]
// CHECK: gpu.launch
// CHECK-NOT: iter_args
// CHECK: memref.atomic_rmw addi %{{.*}}, %[[CELL]][]
// CHECK: gpu.terminator
// CHECK: %[[SUM:.*]] = memref.load %[[CELL]][]
// CHECK: return %[[SUM]]
func.func @sum_of_squares(%values: memref<12xi32>, %start: i32) -> i32 {
  %sum = affine.for %i = 1 to 12 step 2 iter_args(%partial = %start) -> i32 {
    %v = affine.load %values[%i] : memref<12xi32>
    %square = arith.muli %v, %v : i32
    %next = arith.addi %partial, %square : i32
    affine.yield %next : i32
  }
  return %sum : i32
}
