// RUN: loopfuzz repro %s
// OPEN: miscompile: canonicalize: mishandles tensor.extract_slice
// OPEN: invalid-ir: canonicalize: a slice is out of bounds
// OPEN: invalid-ir: canonicalize: a value has the wrong type for its user
// OPEN: crash: dyn_cast on a non-existent value in joinShapes
// OPEN: miscompile: canonicalize: mishandles tensor.cast
// OPEN: miscompile: canonicalize: mishandles affine.min
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: inferCanonicalRankReducedResultType drops the first unit dimensions, not those that the extract_slice or insert_slice dropped. The cast between the two types is invalid, or swaps sizes.
// FIX: https://github.com/llvm/llvm-project/pull/178118
// FIX: https://github.com/llvm/llvm-project/pull/217361
//
// canonicalize must keep what this input computes.
//
// @main: result 0[0, 0] should be -19, but is poison
//   argument 0: tensor<1x3x1xi32> = [-19, -15, -11]
//   argument 1: index = 0

module {
  func.func @main(%arg0: tensor<1x3x1xi32>, %arg1: index) -> tensor<1x3xi32> {
    %c0 = arith.constant 0 : index
    %extracted_slice = tensor.extract_slice %arg0[%c0, 0, %arg1] [1, 3, 1] [1, 1, 1] : tensor<1x3x1xi32> to tensor<1x3xi32>
    return %extracted_slice : tensor<1x3xi32>
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(canonicalize)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
