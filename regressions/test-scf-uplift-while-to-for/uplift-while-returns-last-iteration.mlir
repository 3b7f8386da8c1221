// RUN: loopfuzz repro %s
// OPEN: miscompile: test-scf-uplift-while-to-for: mishandles scf.while
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: upliftWhileToForLoop gives the counter's value in the last iteration as the result, one step short of the value that ends the scf.while.
// WAS OPEN: miscompile: test-scf-uplift-while-to-for: rewrites scf.while
//
// test-scf-uplift-while-to-for must keep what this input computes.
//
// @main: result 0 should be 5, but is 0
//   argument 0: index = 5

module {
  func.func @main(%arg0: index) -> index {
    %0 = scf.while (%arg1 = %arg0) : (index) -> index {
      %1 = arith.cmpi sgt, %arg0, %arg1 : index
      scf.condition(%1) %arg1 : index
    } do {
    ^bb0(%arg1: index):
      %1 = arith.addi %arg1, %arg0 : index
      scf.yield %1 : index
    }
    return %0 : index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(test-scf-uplift-while-to-for))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
