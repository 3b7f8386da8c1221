// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-parallelize: race; with aliases
// OPEN: miscompile: affine-loop-tile: wrong values; with aliases
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: checkMemrefAccessDependence, on which isLoopMemoryParallel and isTilingValid rely, takes different SSA values for different buffers, even a cast or a loop or call result.
// WAS OPEN: miscompile: affine-parallelize: rewrites loops; with aliases; race
// WAS OPEN: miscompile: affine-parallelize: rewrites loops; with carried values; race
// WAS OPEN: miscompile: affine-parallelize: rewrites loops; with non-affine accesses; race
//
// affine-parallelize must keep what this input computes.
//
// @main: after the pass, 'affine.load' at line 5 reads element 0 while 'affine.store' at line 6 writes it in another iteration or thread of 'affine.parallel' at line 4
//   argument 0: memref<2xi32> = [1, 2]
//   argument 1: i32 = 3

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: i32) {
    %cast = memref.cast %arg0 : memref<2xi32> to memref<?xi32>
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %cast[0] : memref<?xi32>
      affine.store %arg1, %arg0[%arg2] : memref<2xi32>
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
