// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-expand-index-ops-as-affine: mishandles affine.delinearize_index
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: In a product, symbolicDivide picks the factor to divide without the fromMul flag of the earlier check, so ((s0 floordiv 2) * s0) floordiv s0 becomes (1 floordiv 2) * s0, which is 0.
//
// affine-expand-index-ops-as-affine must keep what this input computes.
//
// @main: result 0 should be -2, but is 0
//   argument 0: index = 5

module {
  func.func @main(%arg0: index) -> index {
    %0 = affine.apply affine_map<()[s0] -> (-((s0 floordiv 2) * s0))>()[%arg0]
    %1:2 = affine.delinearize_index %0 into (%arg0) : index, index
    return %1#0 : index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-expand-index-ops-as-affine))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
