// RUN: loopfuzz repro %s
// OPEN: crash: !empty() in SplitDelinearizeSpanningLastLinearizeArg::matchAndRewrite
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: SplitDelinearizeSpanningLastLinearizeArg takes the last basis element of a linearize_index whose basis is empty.
//
// canonicalize must transform this input or decline it, and not crash.
//
// include/llvm/ADT/ArrayRef.h:152: Assertion `!empty()' failed.
//   #0 llvm::ArrayRef::back include/llvm/ADT/ArrayRef.h:152
//   #1 SplitDelinearizeSpanningLastLinearizeArg::matchAndRewrite mlir/lib/Dialect/Affine/IR/AffineOps.cpp:5199
//   #2 detail::OpOrInterfaceRewritePatternBase::matchAndRewrite include/mlir/IR/PatternMatch.h:299
//   #3 PatternApplicator::matchAndRewrite
//   #4 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:619
//   #5 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889
//   #6 MLIRContext::executeAction include/mlir/IR/MLIRContext.h:290
//   #7 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:876
//   #8 applyPatternsGreedily mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:934
//   #9 applyPatternsGreedily include/mlir/Transforms/GreedyPatternRewriteDriver.h:224
//   #10 Canonicalizer::runOnOperation mlir/lib/Transforms/Canonicalizer.cpp:63

module {
  func.func @main(%arg0: index) -> index {
    %c0 = arith.constant 0 : index
    %0 = affine.linearize_index disjoint [%c0, %c0, %arg0, %arg0] by (%arg0, 6, 6) : index
    %1:4 = affine.delinearize_index %0 into (%arg0, 6, 6) : index, index, index, index
    return %1#0 : index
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
