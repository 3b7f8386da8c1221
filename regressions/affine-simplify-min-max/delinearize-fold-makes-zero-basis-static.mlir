// RUN: loopfuzz repro %s
// OPEN: invalid-ir: canonicalize: no basis element may be statically non-positive
// OPEN: crash: Mod by non-positive number in affine::AffineDelinearizeIndexOp::fold
// OPEN: invalid-ir: scf-for-loop-canonicalization: no basis element may be statically non-positive
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: foldCstValueToCstAttrBasis moves a constant 0 into the static basis, which the verifier rejects and the next fold divides by. Any pass that folds shows it.
// UPSTREAM: https://github.com/llvm/llvm-project/issues/205238
// FIX: https://github.com/llvm/llvm-project/pull/205288 (proposed)
// WAS OPEN: invalid-ir: expand-realloc: no basis element may be statically non-positive
// WAS OPEN: invalid-ir: memref-expand: no basis element may be statically non-positive
// WAS OPEN: invalid-ir: finalize-memref-to-llvm: no basis element may be statically non-positive
//
// affine-simplify-min-max must leave IR that verifies, prints and parses back.
//
// 'affine.delinearize_index' op no basis element may be statically non-positive

module {
  func.func @main(%arg0: index) -> index {
    %c0 = arith.constant 0 : index
    %0:2 = affine.delinearize_index %arg0 into (%c0) : index, index
    return %0#1 : index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-simplify-min-max))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
