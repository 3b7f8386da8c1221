// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-data-copy-generate: mishandles an empty affine.for
// OPEN: miscompile: affine-data-copy-generate: mishandles an empty affine.for; with min or max bounds
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: generateCopy puts an unguarded copy-in before a loop that may be empty, and so reads elements that the input never touches and that may not exist.
// WAS OPEN: miscompile: affine-data-copy-generate: rewrites accesses; with dynamic or empty ranges
// WAS OPEN: miscompile: affine-data-copy-generate: adds ops; with min or max bounds
//
// affine-data-copy-generate must keep what this input computes.
//
// @main: after the pass, 'affine.load' at line 4 accesses [-1] of a memref with sizes [2]
//   argument 0: memref<2xi32> = [-11, -7]
//   argument 1: index = -1

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: index) {
    affine.for %arg2 = 0 to %arg1 {
      %0 = affine.load %arg0[%arg1] : memref<2xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-data-copy-generate))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
