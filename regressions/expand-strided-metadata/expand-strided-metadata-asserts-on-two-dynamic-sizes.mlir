// RUN: loopfuzz repro %s
// OPEN: crash: There must be at most one dynamic size per group in getExpandedSizes
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: getExpandedSizes allows one dynamic size in a group, although expand_shape's output_shape allows several.
//
// expand-strided-metadata must transform this input or decline it, and not crash.
//
// mlir/lib/Dialect/MemRef/Transforms/ExpandStridedMetadata.cpp:287: Assertion `!dynSizeIdx && "There must be at most one dynamic size per group"' failed.
//   #0 getExpandedSizes mlir/lib/Dialect/MemRef/Transforms/ExpandStridedMetadata.cpp:287
//   #1 resolveReshapeStridedMetadata mlir/lib/Dialect/MemRef/Transforms/ExpandStridedMetadata.cpp:612
//   #2 ReshapeFolder::matchAndRewrite mlir/lib/Dialect/MemRef/Transforms/ExpandStridedMetadata.cpp:663
//   #3 detail::OpOrInterfaceRewritePatternBase::matchAndRewrite include/mlir/IR/PatternMatch.h:299
//   #4 PatternApplicator::matchAndRewrite
//   #5 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:619
//   #6 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889
//   #7 MLIRContext::executeAction include/mlir/IR/MLIRContext.h:290
//   #8 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:876
//   #9 applyPatternsGreedily mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:934
//   #10 applyPatternsGreedily include/mlir/Transforms/GreedyPatternRewriteDriver.h:224
//   #11 ExpandStridedMetadataPass::runOnOperation mlir/lib/Dialect/MemRef/Transforms/ExpandStridedMetadata.cpp:1170

module {
  func.func @main(%arg0: index, %arg1: memref<12x?xi32>) -> memref<2x6x?x?xi32> {
    %expand_shape = memref.expand_shape %arg1 [[0, 1], [2, 3]] output_shape [2, 6, %arg0, %arg0] : memref<12x?xi32> into memref<2x6x?x?xi32>
    return %expand_shape : memref<2x6x?x?xi32>
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(expand-strided-metadata))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
