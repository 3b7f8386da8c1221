// RUN: loopfuzz repro %s
// OPEN: invalid-ir: normalize-memrefs: a value has the wrong type for its user
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: A memref that an affine.yield passes on is normalized, but the result of the enclosing op keeps the old type.
// WAS OPEN: invalid-ir: normalize-memrefs: types mismatch between yield op and its parent
//
// normalize-memrefs must leave IR that verifies, prints and parses back.
//
// 'affine.yield' op types mismatch between yield op and its parent

module {
  func.func @main(%arg0: memref<6x6xi32, affine_map<(d0, d1) -> (d1 floordiv 2, d0 * 3, d1 mod 2)>>) {
    %0 = affine.if affine_set<() : (0 >= 0)>() -> memref<6x6xi32, affine_map<(d0, d1) -> (d1 floordiv 2, d0 * 3, d1 mod 2)>> {
      affine.yield %arg0 : memref<6x6xi32, affine_map<(d0, d1) -> (d1 floordiv 2, d0 * 3, d1 mod 2)>>
    } else {
      affine.yield %arg0 : memref<6x6xi32, affine_map<(d0, d1) -> (d1 floordiv 2, d0 * 3, d1 mod 2)>>
    }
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
