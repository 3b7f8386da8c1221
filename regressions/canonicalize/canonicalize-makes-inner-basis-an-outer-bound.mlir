// RUN: loopfuzz repro %s
// OPEN: miscompile: canonicalize: mishandles affine.linearize_index
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: DropLinearizeLeadingZero turns the second basis element into the outer bound, which only a disjoint linearize_index promises that its index keeps.
//
// canonicalize must keep what this input computes.
//
// @main: result 0 should be 155, but is poison
//   argument 0: index = 5

module {
  func.func @main(%arg0: index) -> index {
    %c0 = arith.constant 0 : index
    %0 = affine.linearize_index [%c0, %arg0, %arg0, %arg0] by (1, 1, %arg0, %arg0) : index
    return %0 : index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(canonicalize)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
