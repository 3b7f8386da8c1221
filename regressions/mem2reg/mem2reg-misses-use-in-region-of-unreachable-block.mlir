// RUN: loopfuzz repro %s
// OPEN: invalid-ir: mem2reg: operation's operand is unlinked
// ON 22: passes
// ON 23: open as crash: after promotion, the slot pointer should not be used anymore in MemorySlotPromoter::promoteSlot
// ON 24: open
// SIGNATURES: 2
// CAUSE: Promotion does not visit the regions of an op in an unreachable block, so a load there still uses the slot when that is erased.
//
// mem2reg must leave IR that verifies, prints and parses back.
// Found on MLIR 24.0.0, without its assertions or coverage.
//
// operation's operand is unlinked

module {
  func.func @main(%arg0: i1) {
    %alloca = memref.alloca() : memref<f32>
    return
  ^bb1:  // no predecessors
    scf.if %arg0 {
      %0 = memref.load %alloca[] : memref<f32>
    } else {
    }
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
