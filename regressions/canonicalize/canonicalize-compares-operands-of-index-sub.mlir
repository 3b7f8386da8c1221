// RUN: loopfuzz repro %s
// OPEN: miscompile: canonicalize: mishandles index.sub
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: CmpOp::canonicalize rewrites cmp(x - y, 0) to cmp(x, y) for every predicate, although that holds for an unsigned one only if the difference does not wrap.
//
// canonicalize must keep what this input computes.
//
// @main: result 0 should be 0, but is 1
//   argument 0: index = 0
//   argument 1: index = 1

module {
  func.func @main(%arg0: index, %arg1: index) -> i1 {
    %0 = index.sub %arg0, %arg1
    %c0 = arith.constant 0 : index
    %1 = index.cmp ule(%0, %c0)
    return %1 : i1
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
