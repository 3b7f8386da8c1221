// RUN: loopfuzz repro %s
// OPEN: invalid-ir: lift-cf-to-scf: operand is no valid dimension or symbol
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: A block argument at the function's top level is a valid symbol, but no longer once it has become an argument of an scf.while.
// WAS OPEN: invalid-ir: lift-cf-to-scf: operand cannot be used as a symbol
// WAS OPEN: invalid-ir: lift-cf-to-scf: operand cannot be used as a dimension id
//
// lift-cf-to-scf must leave IR that verifies, prints and parses back.
//
// 'affine.load' op operand cannot be used as a symbol

module {
  func.func @main(%arg0: index, %arg1: i1, %arg2: index, %arg3: i1, %arg4: i1, %arg5: memref<?xi32>) {
    cf.br ^bb1(%arg0 : index)
  ^bb1(%0: index):  // 2 preds: ^bb0, ^bb2
    %1 = affine.load %arg5[(symbol(%0) + 4) * 6 - 42] : memref<?xi32>
    cf.cond_br %arg4, ^bb2, ^bb3
  ^bb2:  // pred: ^bb1
    cf.br ^bb1(%arg0 : index)
  ^bb3:  // pred: ^bb1
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(lift-cf-to-scf)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
