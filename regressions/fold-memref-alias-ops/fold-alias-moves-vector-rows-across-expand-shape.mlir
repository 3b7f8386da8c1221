// RUN: loopfuzz repro %s
// OPEN: miscompile: fold-memref-alias-ops: mishandles memref.expand_shape
// OPEN: miscompile: fold-memref-alias-ops: mishandles memref.collapse_shape
// OPEN: miscompile: fold-memref-alias-ops: mishandles affine.max
// OPEN: miscompile: fold-memref-alias-ops: mishandles memref.cast
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: LoadOpOfExpandShapeOpFolder and its twin for stores map only the start of a vector access to the source, so the rows of a 2-D vector then run along another dimension.
// FIX: https://github.com/llvm/llvm-project/pull/187168 (probably)
// FIX: https://github.com/llvm/llvm-project/pull/196216 (probably)
//
// fold-memref-alias-ops must keep what this input computes.
//
// @main: result 0[1, 0] should be 31, but is 49
//   argument 0: index = 0
//   argument 1: memref<8x9xindex, strided<[9, 1]>> = [22, 25, 28, 31, 34, 37, 40, 43, 46, 49, 52, 55, 58, 61, 3, 6, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45, 48, 51, 54, ...]

module {
  func.func @main(%arg0: index, %arg1: memref<8x9xindex, strided<[9, 1]>>) -> vector<2x2xindex> {
    %expand_shape = memref.expand_shape %arg1 [[0, 1], [2, 3]] output_shape [4, 2, 3, 3] : memref<8x9xindex, strided<[9, 1]>> into memref<4x2x3x3xindex, strided<[18, 9, 3, 1]>>
    %0 = vector.load %expand_shape[%arg0, %arg0, %arg0, %arg0] : memref<4x2x3x3xindex, strided<[18, 9, 3, 1]>>, vector<2x2xindex>
    return %0 : vector<2x2xindex>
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
