// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-simplify-structures: mishandles affine.apply; with semi-affine maps
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: simplifyAdd turns x + ((x floordiv q) * q) * -1 into x mod q without checking that the -1 is a factor, so it does the same to x + ((x floordiv q) * q - 1).
//
// affine-simplify-structures must keep what this input computes.
//
// @main: argument 1[] should be 4, but is 21
//   argument 0: index = 5
//   argument 1: memref<i32> = [21]
//   argument 2: i32 = 4

module {
  func.func @main(%arg0: index, %arg1: memref<i32>, %arg2: i32) {
    %0 = affine.apply affine_map<()[s0, s1] -> ((s0 floordiv s1) * s1)>()[%arg0, %arg0]
    %1 = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%0]
    affine.for %arg3 = 0 to affine_map<()[s0, s1] -> (s0 + s1)>()[%arg0, %1] {
      affine.store %arg2, %arg1[] : memref<i32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-simplify-structures))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
