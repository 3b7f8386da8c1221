// RUN: loopfuzz repro %s
// OPEN: invalid-ir: normalize-memrefs: incorrect number of dynamic sizes has N expected N
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: normalizeMemRefType treats a static size of 0 as dynamic, so the new alloc has dynamic sizes and no operands for them.
//
// normalize-memrefs must leave IR that verifies, prints and parses back.
//
// 'memref.alloc' op incorrect number of dynamic sizes, has 0, expected 2

module {
  func.func @main() {
    %alloc = memref.alloc() : memref<0x5xi32, affine_map<(d0, d1) -> ((d0 floordiv 3) * 5 + d1, d0 mod 3)>>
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
