// RUN: loopfuzz repro %s
// OPEN: invalid-ir: normalize-memrefs: operand count and affine map dimension and symbol count must match
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: createNewDynamicSizes applies the layout to the old sizes alone, without operands for its symbols.
//
// normalize-memrefs must leave IR that verifies, prints and parses back.
//
// 'affine.apply' op operand count and affine map dimension and symbol count must match

module {
  func.func @main(%arg0: index) {
    %alloc = memref.alloc()[%arg0] : memref<0x6xi32, affine_map<(d0, d1)[s0] -> (d0 + s0, d1 floordiv 4, d1 mod 4)>>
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
