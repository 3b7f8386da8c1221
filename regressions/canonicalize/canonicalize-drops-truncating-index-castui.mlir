// RUN: loopfuzz repro %s
// OPEN: miscompile: canonicalize: mishandles arith.index_castui
// OPEN: miscompile: canonicalize: mishandles arith.cmpi
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: IndexCastUIOfIndexCastUI, a pattern apart from the signed one, removes a cast there and back without checking that the type between is wide enough.
//
// canonicalize must keep what this input computes.
//
// @main: result 0 should be 1, but is 5
//   argument 0: index = 5

module {
  func.func @main(%arg0: index) -> index {
    %0 = arith.index_castui %arg0 : index to i1
    %1 = arith.index_castui %0 : i1 to index
    return %1 : index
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
