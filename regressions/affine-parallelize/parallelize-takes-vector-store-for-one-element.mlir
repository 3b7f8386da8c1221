// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-parallelize: race; with vector accesses
// OPEN: miscompile: affine-loop-tile: mishandles vector.broadcast
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: checkMemrefAccessDependence sees only the first element of an affine.vector_store, so loops whose accesses overlap in the others are made parallel or tiled.
// WAS OPEN: miscompile: affine-parallelize: rewrites loops; with vector accesses; race
//
// affine-parallelize must keep what this input computes.
//
// @main: after the pass, 'affine.vector_store' at line 4 writes element 1 while 'affine.vector_store' at line 4 writes it in another iteration or thread of 'affine.parallel' at line 3
//   argument 0: memref<8xi32> = [1, 2, 3, 4, 5, 6, 7, 8]
//   argument 1: vector<3xi32> = [21, 22, 23]

module {
  func.func @main(%arg0: memref<8xi32>, %arg1: vector<3xi32>) {
    affine.for %arg2 = 0 to 2 {
      affine.vector_store %arg1, %arg0[%arg2] : memref<8xi32>, vector<3xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-parallelize))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
