// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-fusion: wrong stores
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: canFuseLoops accepts a slice that repeats the producer's store in every iteration of the consumer, which undoes the consumer's earlier store to that element.
// WAS OPEN: miscompile: affine-loop-fusion: rewrites loops
//
// affine-loop-fusion must keep what this input computes.
//
// @main: argument 0[0] should be 4, but is 3
//   argument 0: memref<4xi32> = [1, 2, 3, 4]
//   argument 1: i32 = 3
//   argument 2: i32 = 4

module {
  func.func @main(%arg0: memref<4xi32>, %arg1: i32, %arg2: i32) {
    affine.for %arg3 = 0 to 1 {
      affine.store %arg1, %arg0[0] : memref<4xi32>
    }
    affine.for %arg3 = 0 to 2 {
      %0 = affine.load %arg0[2] : memref<4xi32>
      affine.store %arg2, %arg0[%arg3] : memref<4xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-fusion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
