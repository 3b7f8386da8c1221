// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-fusion: wrong stores; under maximal
// OPEN: miscompile: affine-loop-fusion: wrong values
// OPEN: miscompile: affine-loop-fusion: wrong stores; with steps
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: Only hasCyclicDependence guards against running the source nest repeatedly, but a nest that overwrites what it has read has no cycle and still cannot be repeated.
// WAS OPEN: miscompile: affine-loop-fusion: rewrites loops; under maximal
// WAS OPEN: miscompile: affine-loop-fusion: moves or rewires ops
// WAS OPEN: miscompile: affine-loop-fusion: moves or rewires ops; under maximal
// WAS OPEN: miscompile: affine-loop-fusion: adds ops; under maximal
//
// affine-loop-fusion must keep what this input computes.
//
// @main: argument 1[] should be 25, but is 29
//   argument 0: memref<i32> = [1]
//   argument 1: memref<i32> = [21]
//   argument 2: i32 = 4

module {
  func.func @main(%arg0: memref<i32>, %arg1: memref<i32>, %arg2: i32) {
    affine.for %arg3 = 1 to 2 {
      %0 = affine.load %arg0[] : memref<i32>
      %1 = affine.load %arg1[] : memref<i32>
      %2 = arith.addi %arg2, %1 : i32
      affine.store %2, %arg1[] : memref<i32>
    }
    affine.for %arg3 = 0 to 2 {
      %0 = affine.load %arg0[] : memref<i32>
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
