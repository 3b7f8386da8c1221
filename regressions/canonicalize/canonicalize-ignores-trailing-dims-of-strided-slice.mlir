// RUN: loopfuzz repro %s
// OPEN: miscompile: canonicalize: mishandles vector.broadcast
// OPEN: invalid-ir: canonicalize: expected result type to be
// OPEN: invalid-ir: scf-for-loop-peeling: expected result type to be
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: foldExtractStridedOpFromInsertChain compares only the dimensions that the extract lists, so it reads from an inserted vector that covers just a part of the others.
//
// canonicalize must keep what this input computes.
//
// @main: result 0[0, 1] should be 22, but is 5
//   argument 0: index = 5
//   argument 1: vector<3x3xindex> = [21, 22, 23, 24, 25, 26, 27, 28, 29]

module {
  func.func @main(%arg0: index, %arg1: vector<3x3xindex>) -> vector<1x3xindex> {
    %0 = vector.broadcast %arg0 : index to vector<2x1xindex>
    %1 = vector.insert_strided_slice %0, %arg1 {offsets = [0, 0], strides = [1, 1]} : vector<2x1xindex> into vector<3x3xindex>
    %2 = vector.extract_strided_slice %1 {offsets = [0], sizes = [1], strides = [1]} : vector<3x3xindex> to vector<1x3xindex>
    return %2 : vector<1x3xindex>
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
