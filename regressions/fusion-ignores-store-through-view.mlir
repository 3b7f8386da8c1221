// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-fusion: wrong stores; with aliases
// SIGNATURES: 2
// CAUSE: getMaxLoopDepth picks the consumer's accesses by SSA value and misses a store through a view, which the repeated producer then overwrites.
// WAS OPEN: miscompile: affine-loop-fusion: rewrites loops; with aliases
//
// affine-loop-fusion must keep what this input computes.
//
// @main: argument 0[1, 1] should be 4, but is 5
//   argument 0: memref<3x2xi32> = [1, 2, 3, 4, 5, 6]
//   argument 1: index = 3
//   argument 2: i32 = 4
//   argument 3: i32 = 5

module {
  func.func @main(%arg0: memref<3x2xi32>, %arg1: index, %arg2: i32, %arg3: i32) {
    affine.for %arg4 = 0 to 1 {
      affine.store %arg3, %arg0[1, 1] : memref<3x2xi32>
    }
    affine.for %arg4 = 0 to 2 {
      %0 = affine.load %arg0[1, 1] : memref<3x2xi32>
      %subview = memref.subview %arg0[1, 1] [2, 1] [1, 1] : memref<3x2xi32> to memref<2xi32, strided<[2], offset: 3>>
      affine.store %arg2, %subview[%arg4] : memref<2xi32, strided<[2], offset: 3>>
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
