// RUN: loopfuzz repro %s
// OPEN: crash: unable to find unused dims of subview in memref::SubViewOp::getDroppedDims
// OPEN: crash: mismatch between computed stride and result type stride in resolveSubviewStridedMetadata
// OPEN: invalid-ir: gpu-decompose-memrefs: the result type does not fit the sizes, strides or offset
// OPEN: miscompile: affine-fold-memref-alias-ops: mishandles memref.expand_shape
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: computeMemRefRankReductionMask matches the result's strides with the source's without multiplying by the subview's steps, so it picks the wrong unit dimension or none.
// WAS OPEN: invalid-ir: expand-strided-metadata: expected result type with size dynamic instead of N in dim N
// WAS OPEN: invalid-ir: expand-strided-metadata: expected result type with stride dynamic instead of N in dim N
// WAS OPEN: invalid-ir: gpu-decompose-memrefs: expected result type with stride N instead of N in dim N
//
// affine-fold-memref-alias-ops must transform this input or decline it, and not crash.
//
// mlir/lib/Dialect/MemRef/IR/MemRefOps.cpp:1020: Assertion `succeeded(unusedDims) && "unable to find unused dims of subview"' failed.
//   #0 memref::SubViewOp::getDroppedDims mlir/lib/Dialect/MemRef/IR/MemRefOps.cpp:1020
//   #1 AffineStoreOpOfSubViewOpFolder::matchAndRewrite mlir/lib/Dialect/Affine/Transforms/FoldMemRefAliasOps.cpp:157
//   #2 detail::OpOrInterfaceRewritePatternBase::matchAndRewrite include/mlir/IR/PatternMatch.h:299
//   #3 PatternApplicator::matchAndRewrite
//   #4 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:619
//   #5 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889
//   #6 MLIRContext::executeAction include/mlir/IR/MLIRContext.h:290
//   #7 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:876
//   #8 applyPatternsGreedily mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:934
//   #9 applyPatternsGreedily include/mlir/Transforms/GreedyPatternRewriteDriver.h:224
//   #10 AffineFoldMemRefAliasOpsPass::runOnOperation mlir/lib/Dialect/Affine/Transforms/FoldMemRefAliasOps.cpp:252

module {
  func.func @main(%arg0: memref<2x5xi32>, %arg1: i32) {
    %subview = memref.subview %arg0[1, 3] [1, 1] [3, 1] : memref<2x5xi32> to memref<1xi32, strided<[15], offset: 8>>
    affine.store %arg1, %subview[0] : memref<1xi32, strided<[15], offset: 8>>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-fold-memref-alias-ops))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
