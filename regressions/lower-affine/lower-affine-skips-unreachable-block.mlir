// RUN: loopfuzz repro %s
// OPEN: invalid-ir: lower-affine: operand is no valid dimension or symbol
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: The conversion leaves the affine ops of an unreachable block, but lowers the loop around them, whose index is then no valid dimension.
// WAS OPEN: invalid-ir: lower-affine: operand cannot be used as a dimension id
//
// lower-affine must leave IR that verifies, prints and parses back.
//
// 'affine.store' op operand cannot be used as a dimension id

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: i32) {
    affine.parallel (%arg2) = (0) to (2) {
      scf.execute_region {
        cf.br ^bb2
      ^bb1:  // no predecessors
        affine.store %arg1, %arg0[%arg2] : memref<2xi32>
        cf.br ^bb2
      ^bb2:  // 2 preds: ^bb0, ^bb1
        scf.yield
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(lower-affine))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
