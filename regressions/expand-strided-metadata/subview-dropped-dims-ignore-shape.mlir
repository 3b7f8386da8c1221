// RUN: loopfuzz repro %s
// OPEN: invalid-ir: expand-strided-metadata: the result type does not fit the sizes, strides or offset
// OPEN: crash: expected dynamic subview size in memref::DimOp::fold
// OPEN: miscompile: affine-fold-memref-alias-ops: mishandles memref.subview
// OPEN: miscompile: fold-memref-alias-ops: mishandles memref.subview
// OPEN: miscompile: canonicalize: mishandles memref.subview
// OPEN: invalid-ir: canonicalize: expected result type to be or a rank-reduced version but got
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: Among unit dimensions of equal stride, computeMemRefRankReductionMask drops the first ones, without checking that the rest gives the result's shape.
// FIX: https://github.com/llvm/llvm-project/pull/184334 (probably)
// WAS OPEN: invalid-ir: expand-strided-metadata: expected result type with size N instead of N in dim N
// WAS OPEN: miscompile: affine-fold-memref-alias-ops: rewrites memref.subview
// WAS OPEN: miscompile: fold-memref-alias-ops: rewrites memref.subview
//
// expand-strided-metadata must leave IR that verifies, prints and parses back.
//
// expected result type with size = 2 instead of 1 in dim = 0

module {
  func.func @main(%arg0: index, %arg1: memref<2x2x2x2x2xi32, strided<[?, ?, ?, ?, ?], offset: ?>>) -> memref<1x2x1xi32, strided<[?, ?, ?], offset: ?>> {
    %subview = memref.subview %arg1[0, 0, %arg0, %arg0, 0] [1, 1, 2, 1, 1] [1, 1, 1, 1, %arg0] : memref<2x2x2x2x2xi32, strided<[?, ?, ?, ?, ?], offset: ?>> to memref<1x2x1xi32, strided<[?, ?, ?], offset: ?>>
    return %subview : memref<1x2x1xi32, strided<[?, ?, ?], offset: ?>>
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(expand-strided-metadata))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
