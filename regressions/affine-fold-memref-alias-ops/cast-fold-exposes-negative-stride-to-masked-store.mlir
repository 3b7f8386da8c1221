// RUN: loopfuzz repro %s
// OPEN: invalid-ir: canonicalize: memref strides must be non-negative
// ON 22: passes
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: MaskedStoreOp::fold looks through a memref.cast without checking the source's strides, although the op's verifier rejects a negative static stride.
//
// affine-fold-memref-alias-ops must leave IR that verifies, prints and parses back.
// Found on MLIR 24.0.0, without its assertions or coverage.
//
// 'vector.maskedstore' op memref strides must be non-negative

module {
  func.func @main(%arg0: memref<2x2x7xi32, strided<[-18, 9, 1], offset: 55>>, %arg1: index, %arg2: vector<4xi32>, %arg3: vector<4xi1>) {
    %cast = memref.cast %arg0 : memref<2x2x7xi32, strided<[-18, 9, 1], offset: 55>> to memref<?x?x7xi32, strided<[?, 9, 1], offset: 55>>
    vector.maskedstore %cast[%arg1, %arg1, %arg1], %arg3, %arg2 : memref<?x?x7xi32, strided<[?, 9, 1], offset: 55>>, vector<4xi1>, vector<4xi32>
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
