// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-fusion: mishandles an empty affine.for; under maximal
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: With maximal, a sibling's body is put inside an inner loop that is empty for some outer indices.
// WAS OPEN: miscompile: affine-loop-fusion: rewrites loops; with dynamic or empty ranges; under maximal
//
// affine-loop-fusion must keep what this input computes.
//
// @main: argument 1[0] should be 4, but is 21
//   argument 0: memref<7xi32> = [1, 2, 3, 4, 5, 6, 7]
//   argument 1: memref<9xi32> = [21, 22, 23, 24, 25, 26, 27, 28, 29]
//   argument 2: i32 = 4

module {
  func.func @main(%arg0: memref<7xi32>, %arg1: memref<9xi32>, %arg2: i32) {
    affine.for %arg3 = 0 to 7 {
      affine.for %arg4 = 0 to affine_map<(d0) -> (d0)>(%arg3) {
        %0 = affine.load %arg0[%arg3] : memref<7xi32>
      }
    }
    affine.for %arg3 = 0 to 7 {
      %0 = affine.load %arg0[%arg3] : memref<7xi32>
      affine.store %arg2, %arg1[%arg3] : memref<9xi32>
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
