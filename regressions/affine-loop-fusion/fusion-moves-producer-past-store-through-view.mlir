// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-fusion: wrong values; with aliases
// OPEN: miscompile: affine-loop-fusion: wrong stores; with aliases
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: Fusion finds the accesses to a buffer by its SSA value, so it misses a store through a view, between the two nests or in the consumer, and repeats the producer after that store.
// UPSTREAM: https://github.com/llvm/llvm-project/issues/218696
// FIX: https://github.com/llvm/llvm-project/pull/213413 (proposed)
// WAS OPEN: miscompile: affine-loop-fusion: rewrites loops; with aliases
// WAS OPEN: miscompile: affine-loop-fusion: adds ops; with aliases
//
// affine-loop-fusion must keep what this input computes.
//
// @main: argument 1[] should be 1, but is 0
//   argument 0: index = 0
//   argument 1: memref<f32> = [22]
//   argument 2: f32 = 0
//   argument 3: memref<3xf32> = [56, 59, 1]
//   argument 4: f32 = 1

module {
  func.func @main(%arg0: index, %arg1: memref<f32>, %arg2: f32, %arg3: memref<3xf32>, %arg4: f32) {
    affine.for %arg5 = 0 to 2 {
      affine.store %arg2, %arg3[%arg5] : memref<3xf32>
    }
    %subview = memref.subview %arg3[%arg0] [3] [1] : memref<3xf32> to memref<3xf32, strided<[1], offset: ?>>
    affine.store %arg4, %subview[0] : memref<3xf32, strided<[1], offset: ?>>
    affine.for %arg5 = 0 to 2 {
      %0 = affine.load %arg3[0] : memref<3xf32>
      affine.store %0, %arg1[] : memref<f32>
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
