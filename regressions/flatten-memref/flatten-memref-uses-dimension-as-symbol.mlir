// RUN: loopfuzz repro %s
// OPEN: invalid-ir: flatten-memref: dimensional operand cannot be used as a symbol
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: getLinearizedMemRefOffsetAndSize passes every index to affine.apply as a symbol, which becomes invalid when the pass then folds an index to an induction variable.
//
// flatten-memref must leave IR that verifies, prints and parses back.
//
// dimensional operand cannot be used as a symbol

module {
  func.func @main(%arg0: memref<2x2xi32>, %arg1: i32, %arg2: index) {
    %0 = affine.apply affine_map<() -> (0)>()
    affine.for %arg3 = 0 to 2 {
      %1 = arith.addi %arg3, %0 : index
      memref.store %arg1, %arg0[%1, %arg2] : memref<2x2xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(flatten-memref))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
