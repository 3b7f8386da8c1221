// RUN: loopfuzz repro %s
// OPEN: miscompile: canonicalize: mishandles vector.transfer_write
// ON 22: passes
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: foldSize1TransferPermutationMap moves a transfer of one element to the last dimension, although it may be out of bounds in its own, where it then is no longer masked.
//
// fold-memref-alias-ops must keep what this input computes.
// Found on MLIR 24.0.0, without its assertions or coverage.
//
// @main: after the pass, 'vector.transfer_write' at line 3 accesses [3, 3] of a memref with sizes [2, 9]
//   argument 0: memref<2x9xi32> = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18]
//   argument 1: index = 3
//   argument 2: vector<1xi32> = [41]

module {
  func.func @main(%arg0: memref<2x9xi32>, %arg1: index, %arg2: vector<1xi32>) {
    vector.transfer_write %arg2, %arg0[%arg1, %arg1] {permutation_map = affine_map<(d0, d1) -> (d0)>} : vector<1xi32>, memref<2x9xi32>
    return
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
