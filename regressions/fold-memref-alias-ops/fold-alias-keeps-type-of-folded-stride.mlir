// RUN: loopfuzz repro %s
// OPEN: invalid-ir: fold-memref-alias-ops: expected result type to be or a rank-reduced version but got
// ON 22: passes
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: SubViewOfSubViewFolder turns a constant stride into a static one, but keeps the old result type with its dynamic stride.
//
// fold-memref-alias-ops must leave IR that verifies, prints and parses back.
// Found on MLIR 24.0.0, without its assertions or coverage.
//
// expected result type to be 'memref<3x1xindex, strided<[4, 1], offset: 5>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<3x1xindex, strided<[4, ?], offset: 5>>'

module {
  func.func @main(%arg0: memref<6x4xindex>) -> memref<3x1xindex, strided<[4, ?], offset: 5>> {
    %c1 = arith.constant 1 : index
    %subview = memref.subview %arg0[0, 1] [6, 2] [1, %c1] : memref<6x4xindex> to memref<6x2xindex, strided<[4, ?], offset: 1>>
    %subview_0 = memref.subview %subview[1, 0] [3, 1] [1, %c1] : memref<6x2xindex, strided<[4, ?], offset: 1>> to memref<3x1xindex, strided<[4, ?], offset: 5>>
    return %subview_0 : memref<3x1xindex, strided<[4, ?], offset: 5>>
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(fold-memref-alias-ops))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
