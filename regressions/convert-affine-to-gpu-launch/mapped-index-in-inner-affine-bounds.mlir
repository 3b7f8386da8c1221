// RUN: loopfuzz-opt %s --pass-pipeline='builtin.module(func.func(convert-affine-to-gpu-launch))' | FileCheck %s
// RUN: loopfuzz repro %s --pipeline='builtin.module(func.func(convert-affine-to-gpu-launch))' --expect clean

// Inner affine loops, conditions and accesses stay valid when the induction
// variables that they use become block and thread ids.

// CHECK-LABEL: @negate_tiles
// CHECK: gpu.launch blocks(%[[B:[^,]*]], {{.*}} threads(%[[T:[^,]*]],
// CHECK: %[[ROW:.*]] = arith.muli %[[B]], %c2
// CHECK: affine.for %[[R:.*]] = #{{.*}}(%[[ROW]]) to #{{.*}}(%[[ROW]])
// CHECK: affine.if #{{.*}}(%[[R]], %[[T]])
// CHECK: affine.store %{{.*}}, %arg1[%[[R]], %[[T]]]
func.func @negate_tiles(%in: memref<6x5xf32>, %out: memref<6x5xf32>) {
  affine.for %tile = 0 to 6 step 2 {
    affine.for %column = 0 to 5 {
      affine.for %row = affine_map<(d0) -> (d0)>(%tile) to affine_map<(d0) -> (d0 + 2)>(%tile) {
        affine.if affine_set<(d0, d1) : (d0 - d1 >= 0)>(%row, %column) {
          %v = affine.load %in[%row, %column] : memref<6x5xf32>
          %negated = arith.negf %v : f32
          affine.store %negated, %out[%row, %column] : memref<6x5xf32>
        }
      }
    }
  }
  return
}
