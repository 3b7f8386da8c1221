// RUN: %opt %s --pass-pipeline='builtin.module(func.func(lower-affine,affine-cfg))' | FileCheck %s --implicit-check-not=scf. --implicit-check-not=memref.

// CHECK-LABEL: @divisions
// CHECK: affine.for %[[I:.*]] = -5 to %arg1 step 3
// CHECK: affine.if affine_set<(d0)[s0] : (d0 mod 2 == 0, -d0 + s0 - 2 >= 0)>
// CHECK: affine.load %arg0[%[[I]] floordiv 4 + 2, %[[I]] ceildiv 3 + 1]
// CHECK: affine.parallel (%[[J:.*]]) = (max(%[[I]], 0)) to (8) reduce ("addf")
// CHECK: affine.load %arg0[%[[J]], (%[[J]] + symbol(%arg1)) mod 5]
func.func @divisions(%m: memref<?x?xf32>, %n: index) {
  affine.for %i = -5 to %n step 3 {
    affine.if affine_set<(d0)[s0] : (d0 mod 2 == 0, s0 - d0 - 2 >= 0)>(%i)[%n] {
      %v = affine.load %m[%i floordiv 4 + 2, %i ceildiv 3 + 1] : memref<?x?xf32>
    }
    %sum = affine.parallel (%j) = (max(%i, 0)) to (8) reduce ("addf") -> f32 {
      %v = affine.load %m[%j, (%j + symbol(%n)) mod 5] : memref<?x?xf32>
      affine.yield %v : f32
    }
  }
  return
}
