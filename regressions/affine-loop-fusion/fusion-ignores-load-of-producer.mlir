// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-fusion: wrong values; under maximal
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: canFuseLoops slices a producer by its stores alone, so the consumer overwrites an element that a later iteration of the producer still has to load.
//
// affine-loop-fusion must keep what this input computes.
//
// @main: argument 0[1] should be 4, but is 7
//   argument 0: memref<2xindex> = [1, 2]
//   argument 1: index = 3

module {
  func.func @main(%arg0: memref<2xindex>, %arg1: index) {
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %arg0[0] : memref<2xindex>
      affine.store %0, %arg0[%arg2] : memref<2xindex>
    }
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %arg0[%arg2] : memref<2xindex>
      %1 = arith.addi %arg1, %0 : index
      affine.store %1, %arg0[%arg2] : memref<2xindex>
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
