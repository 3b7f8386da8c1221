// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-loop-coalescing: operand is no valid dimension or symbol
// OPEN: invalid-ir: affine-loop-coalescing: dimensional operand cannot be used as a symbol
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: affine::coalesceLoops passes upper bounds and their product as symbols, even where they depend on an enclosing loop's induction variable.
// WAS OPEN: invalid-ir: affine-loop-coalescing: operand cannot be used as a symbol
// WAS OPEN: invalid-ir: affine-loop-coalescing: operand cannot be used as a dimension id
//
// affine-loop-coalescing must leave IR that verifies, prints and parses back.
//
// 'affine.for' op operand cannot be used as a symbol

module {
  func.func @main() {
    affine.for %arg0 = 0 to 2 {
      affine.for %arg1 = 0 to affine_map<(d0) -> (d0)>(%arg0) {
        affine.for %arg2 = 0 to 2 {
        }
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-coalescing))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
