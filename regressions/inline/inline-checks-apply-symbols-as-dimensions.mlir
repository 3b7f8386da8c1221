// RUN: loopfuzz repro %s
// OPEN: invalid-ir: inline: dimensional operand cannot be used as a symbol
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: If an affine.apply is a valid dimension, remainsLegalAfterInline checks all its operands as dimensions, so an induction variable may replace one of its symbols.
//
// inline must leave IR that verifies, prints and parses back.
//
// dimensional operand cannot be used as a symbol

module {
  func.func @callee1(%arg0: index) -> index {
    %0 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg0]
    return %0 : index
  }
  func.func @callee0() {
    affine.for %arg0 = 0 to 2 {
      %0 = func.call @callee1(%arg0) : (index) -> index
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(inline{max-iterations=1})",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
