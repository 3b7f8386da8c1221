// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-expand-index-ops: operand is no valid dimension or symbol
// OPEN: invalid-ir: affine-expand-index-ops: index must be a valid dimension or symbol identifier
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: Inside a nested region, a delinearize result that served as a symbol is replaced with arith ops whose result is no valid symbol.
// WAS OPEN: invalid-ir: affine-expand-index-ops: operand cannot be used as a symbol
// WAS OPEN: invalid-ir: affine-expand-index-ops: operand cannot be used as a dimension id
//
// affine-expand-index-ops must leave IR that verifies, prints and parses back.
//
// 'affine.store' op operand cannot be used as a symbol

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: i32, %arg2: index, %arg3: i1) {
    scf.if %arg3 {
      %0:4 = affine.delinearize_index %arg2 into (1, 1, 2) : index, index, index, index
      affine.store %arg1, %arg0[symbol(%0#1)] : memref<2xi32>
    } else {
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-expand-index-ops))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
