// RUN: loopfuzz repro %s
// OPEN: invalid-ir: mem2reg: operand #N does not dominate this use
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: getOrCreateDefaultValue creates the value in the allocation's block. If that block is a loop header, the branch that enters it passes the value too early.
//
// mem2reg must leave IR that verifies, prints and parses back.
//
// operand #0 does not dominate this use

module {
  func.func @main(%arg0: i1, %arg1: i32) {
    cf.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    %alloca = memref.alloca() : memref<i32>
    %0 = memref.load %alloca[] : memref<i32>
    memref.store %arg1, %alloca[] : memref<i32>
    cf.cond_br %arg0, ^bb1, ^bb2
  ^bb2:  // pred: ^bb1
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(mem2reg))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
