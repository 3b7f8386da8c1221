// RUN: loopfuzz repro %s
// OPEN: invalid-ir: normalize-memrefs: a value has the wrong type for its user
// SIGNATURES: 2
// CAUSE: The operand of a memref.cast is replaced with a normalized memref of another rank, and the cast's result type stays.
// WAS OPEN: invalid-ir: normalize-memrefs: operand type and result type are cast incompatible
//
// normalize-memrefs must leave IR that verifies, prints and parses back.
//
// 'memref.cast' op operand type 'memref<7xi32>' and result type 'memref<?x?xi32>' are cast incompatible

module {
  func.func @main(%arg0: memref<2x2xi32, affine_map<(d0, d1) -> (d0 * 5 + d1)>>) {
    %cast = memref.cast %arg0 : memref<2x2xi32, affine_map<(d0, d1) -> (d0 * 5 + d1)>> to memref<?x?xi32>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(normalize-memrefs)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
