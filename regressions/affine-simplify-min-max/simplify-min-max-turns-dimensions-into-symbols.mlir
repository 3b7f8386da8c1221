// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-simplify-min-max: dimensional operand cannot be used as a symbol
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: simplifyAffineMinMaxOp rebuilds the map with symbols only, although an operand may be valid only as a dimension.
//
// affine-simplify-min-max must leave IR that verifies, prints and parses back.
//
// dimensional operand cannot be used as a symbol

module {
  func.func @main(%arg0: memref<i32>) {
    affine.for %arg1 = 0 to 2 {
      %0 = affine.min affine_map<(d0) -> (d0, d0 - 1)>(%arg1)
      %1 = arith.index_cast %0 : index to i32
      affine.store %1, %arg0[] : memref<i32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-simplify-min-max))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
