// RUN: loopfuzz repro %s
// OPEN: invalid-ir: fold-memref-alias-ops: expected result type to be or a rank-reduced version but got
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: SubViewOfSubViewFolder turns a constant offset into a static one, but keeps the old result type with its dynamic offset.
//
// fold-memref-alias-ops must leave IR that verifies, prints and parses back.
//
// expected result type to be 'memref<1xi64, strided<[1]>, 1>' or a rank-reduced version. (mismatch of result layout), but got 'memref<i64, strided<[], offset: ?>, 1>'

module {
  func.func @main(%arg0: memref<2xi64, 1>) -> memref<i64, strided<[], offset: ?>, 1> {
    %c0 = arith.constant 0 : index
    %subview = memref.subview %arg0[%c0] [1] [1] : memref<2xi64, 1> to memref<i64, strided<[], offset: ?>, 1>
    %subview_0 = memref.subview %subview[] [] [] : memref<i64, strided<[], offset: ?>, 1> to memref<i64, strided<[], offset: ?>, 1>
    return %subview_0 : memref<i64, strided<[], offset: ?>, 1>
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
