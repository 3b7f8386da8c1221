// RUN: loopfuzz repro %s
// OPEN: invalid-ir: inline: operand is no valid dimension or symbol
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: remainsLegalAfterInline asks isValidSymbol about the loop's body, not the enclosing affine scope, so the induction variable passes as a top-level value.
//
// inline must leave IR that verifies, prints and parses back.
//
// 'affine.store' op operand cannot be used as a symbol

module {
  memref.global @global2 : memref<7x8xi8> = dense<-1>
  func.func @callee0(%arg0: index) {
    %c1_i8 = arith.constant 1 : i8
    %0 = memref.get_global @global2 : memref<7x8xi8>
    affine.store %c1_i8, %0[0, symbol(%arg0)] : memref<7x8xi8>
    return
  }
  func.func @main() {
    affine.for %arg0 = 0 to 2 {
      func.call @callee0(%arg0) : (index) -> ()
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(inline{default-pipeline=''})",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
