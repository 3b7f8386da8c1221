// RUN: loopfuzz repro %s
// OPEN: miscompile: normalize-memrefs: mishandles memref.dim
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: memref.dim counts as normalizable, so it is given the new memref and answers with a size of the new shape.
// WAS OPEN: miscompile: normalize-memrefs: moves or rewires ops; with layouts
//
// normalize-memrefs must keep what this input computes.
//
// @main: result 0 should be 6, but is 2
//   argument 0: memref<6xi32, affine_map<(d0) -> (d0 floordiv 3, d0 mod 3)>> = [-19, -15, -11, -7, -3, 1]
//   argument 1: index = 0

module {
  func.func @main(%arg0: memref<6xi32, affine_map<(d0) -> (d0 floordiv 3, d0 mod 3)>>, %arg1: index) -> index {
    %dim = memref.dim %arg0, %arg1 : memref<6xi32, affine_map<(d0) -> (d0 floordiv 3, d0 mod 3)>>
    return %dim : index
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
