// RUN: loopfuzz repro %s
// OPEN: miscompile: normalize-memrefs: out-of-bounds
// OPEN: miscompile: normalize-memrefs: negative-size
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: A dynamic size of the new allocation is the layout's result for the old sizes, not its greatest value over the old indices.
// WAS OPEN: miscompile: normalize-memrefs: rewrites accesses; with layouts
// WAS OPEN: miscompile: normalize-memrefs: adds ops
//
// normalize-memrefs must keep what this input computes.
//
// @main: after the pass, 'affine.store' at line 4 accesses [0, 0, 0, 0] of a memref with sizes [2, 4, 3, 0]
//   argument 0: index = 9
//   argument 1: i32 = 10

module {
  func.func @main(%arg0: index, %arg1: i32) {
    %alloc = memref.alloc(%arg0) : memref<?x5x1xi32, affine_map<(d0, d1, d2) -> (d1 floordiv 3, d0 floordiv 3 + d2, d1 mod 3, d0 mod 3)>>
    affine.store %arg1, %alloc[0, 0, 0] : memref<?x5x1xi32, affine_map<(d0, d1, d2) -> (d1 floordiv 3, d0 floordiv 3 + d2, d1 mod 3, d0 mod 3)>>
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
