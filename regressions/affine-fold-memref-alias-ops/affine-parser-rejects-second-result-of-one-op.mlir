// RUN: loopfuzz repro %s
// OPEN: invalid-ir: does not parse back: expected in affine map
// OPEN: invalid-ir: does not parse back: expected at end of SSA symbol
// ON 22: open
// ON 23: open
// ON 24: passes
// SIGNATURES: 2
// CAUSE: AffineParser::parseSSAIdExpr knows values by the name before the '#', so a second use of a multi-result op in one map leaves '#N' unparsed.
//
// affine-fold-memref-alias-ops must leave IR that verifies, prints and parses back.
//
// The output does not parse back: line 4: expected ']' in affine map
// module {
//   func.func @main(%arg0: memref<4x6xf32>, %arg1: f32, %arg2: index) {
//     %0:2 = affine.delinearize_index %arg2 into (4, 6) : index, index
//     affine.store %arg1, %arg0[%0#0, %0#1] : memref<4x6xf32>
//     return
//   }
// }

module {
  func.func @main(%arg0: memref<4x6xf32>, %arg1: f32, %arg2: index) {
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<4x6xf32> into memref<24xf32>
    affine.store %arg1, %collapse_shape[%arg2] : memref<24xf32>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-fold-memref-alias-ops))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
