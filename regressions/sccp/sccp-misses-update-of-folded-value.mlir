// RUN: loopfuzz repro %s
// OPEN: miscompile: sccp: mishandles arith.addi
// OPEN: miscompile: sccp: mishandles vector.from_elements
// OPEN: miscompile: sccp: mishandles arith.subi
// OPEN: miscompile: sccp: mishandles arith.xori
// OPEN: miscompile: sccp: mishandles vector.insert
// OPEN: miscompile: inline: mishandles arith.subi
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: Where an op folds to a value that is not its operand, SparseConstantPropagation::visitOperation copies that value's state without depending on it, and so keeps a stale constant.
//
// sccp must keep what this input computes.
//
// @main: result 0 should be 3, but is 0
//   argument 0: index = 5
//   argument 1: i32 = 3
//   argument 2: index = 4

module {
  func.func @main(%arg0: index, %arg1: i32, %arg2: index) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0:2 = scf.while (%arg3 = %arg0, %arg4 = %c0_i32) : (index, i32) -> (index, i32) {
      %1 = arith.subi %arg4, %arg1 : i32
      %2 = arith.addi %arg1, %1 : i32
      %3 = arith.cmpi eq, %arg3, %arg0 : index
      scf.condition(%3) %arg0, %2 : index, i32
    } do {
    ^bb0(%arg3: index, %arg4: i32):
      scf.yield %arg2, %arg1 : index, i32
    }
    return %0#1 : i32
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(sccp)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
