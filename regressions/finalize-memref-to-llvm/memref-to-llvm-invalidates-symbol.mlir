// RUN: loopfuzz repro %s
// OPEN: invalid-ir: finalize-memref-to-llvm: operand is no valid dimension or symbol
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: In a nested region, a memref.dim that served as a symbol is lowered to a load, whose result is no valid symbol for the affine op that remains.
// WAS OPEN: invalid-ir: finalize-memref-to-llvm: operand cannot be used as a symbol
//
// finalize-memref-to-llvm must leave IR that verifies, prints and parses back.
//
// 'affine.for' op operand cannot be used as a symbol

module {
  func.func @main(%arg0: index, %arg1: memref<2x2xf32>) {
    affine.if affine_set<() : (0 >= 0)>() {
    } else {
      %dim = memref.dim %arg1, %arg0 : memref<2x2xf32>
      affine.for %arg2 = 0 to %dim {
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(finalize-memref-to-llvm)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
