// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-fusion: wrong stores; under maximal
// ON 22: passes
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: The slice takes its iterations from what the consumer reads, and is not held to the producer's symbolic bounds, so it stores to elements that the producer never wrote.
//
// affine-loop-fusion must keep what this input computes.
// Found on MLIR 24.0.0, without its assertions or coverage.
//
// @main: argument 2[3] should be 44, but is 5
//   argument 0: index = 5
//   argument 1: index = 3
//   argument 2: memref<8xi32> = [41, 42, 43, 44, 45, 46, 47, 48]
//   argument 3: i32 = 5

module {
  func.func @main(%arg0: index, %arg1: index, %arg2: memref<8xi32>, %arg3: i32) {
    affine.for %arg4 = %arg0 to 6 {
      affine.store %arg3, %arg2[%arg4] : memref<8xi32>
    }
    affine.for %arg4 = %arg1 to 6 {
      %0 = affine.load %arg2[%arg4] : memref<8xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-fusion{maximal=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
