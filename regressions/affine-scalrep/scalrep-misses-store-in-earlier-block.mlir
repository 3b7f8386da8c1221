// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-scalrep: wrong values; with branches
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: checkMemrefAccessDependence finds no dependence from a store to a load in a later block of the same region, so loadCSE reuses a load from before the store.
// WAS OPEN: miscompile: affine-scalrep: rewrites accesses; with branches
//
// affine-scalrep must keep what this input computes.
//
// @main: argument 0[] should be 6, but is 4
//   argument 0: memref<f32> = [1]
//   argument 1: f32 = 3

module {
  func.func @main(%arg0: memref<f32>, %arg1: f32) {
    scf.execute_region {
      %0 = affine.load %arg0[] : memref<f32>
      affine.store %arg1, %arg0[] : memref<f32>
      cf.br ^bb1
    ^bb1:  // pred: ^bb0
      %1 = affine.load %arg0[] : memref<f32>
      %2 = arith.addf %arg1, %1 : f32
      affine.store %2, %arg0[] : memref<f32>
      scf.yield
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-scalrep))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
