// RUN: loopfuzz repro %s
// OPEN: invalid-ir: scf-for-loop-peeling: expected result type to be
// SIGNATURES: 2
// CAUSE: foldExtractStridedOpFromInsertChain compares only the dimensions that the slice lists, although the inserted vector may be smaller in the others. Any pass that folds shows it.
//
// scf-for-loop-peeling must leave IR that verifies, prints and parses back.
//
// 'vector.extract_strided_slice' op expected result type to be 'vector<1x1xi64>'

module {
  func.func @main(%arg0: vector<2x1xi64>, %arg1: vector<2x2xi64>) -> vector<1x2xi64> {
    %0 = vector.insert_strided_slice %arg0, %arg1 {offsets = [0, 0], strides = [1, 1]} : vector<2x1xi64> into vector<2x2xi64>
    %1 = vector.extract_strided_slice %0 {offsets = [0], sizes = [1], strides = [1]} : vector<2x2xi64> to vector<1x2xi64>
    return %1 : vector<1x2xi64>
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-for-loop-peeling))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
