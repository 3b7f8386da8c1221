// RUN: loopfuzz repro %s
// OPEN: invalid-ir: normalize-memrefs: a value has the wrong type for its user
// OPEN: miscompile: normalize-memrefs: uninitialised memory; with aliases
// OPEN: miscompile: normalize-memrefs: mishandles memref.cast
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: memref.cast counts as normalizable, so its operand or its result is normalized without the other, and the two then disagree in rank, size or offset.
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
