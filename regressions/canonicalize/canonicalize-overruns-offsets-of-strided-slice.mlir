// RUN: loopfuzz repro %s
// OPEN: crash: idx < size() in StridedSliceBroadcast::matchAndRewrite
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: StridedSliceBroadcast indexes the offsets and sizes by each dimension of the broadcast's source, although a slice may list only the leading dimensions.
//
// canonicalize must transform this input or decline it, and not crash.
//
// include/llvm/ADT/SmallVector.h:297: Assertion `idx < size()' failed.
//   #0 llvm::SmallVectorTemplateCommon::operator include/llvm/ADT/SmallVector.h:297
//   #1 StridedSliceBroadcast::matchAndRewrite mlir/lib/Dialect/Vector/IR/VectorOps.cpp:0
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
  func.func @callee0(%arg0: vector<1x2x1xindex>) -> vector<1x1x2xindex> {
    %0 = vector.broadcast %arg0 : vector<1x2x1xindex> to vector<2x2x2xindex>
    %1 = vector.extract_strided_slice %0 {offsets = [0], sizes = [1], strides = [1]} : vector<2x2x2xindex> to vector<1x2x2xindex>
    %2 = vector.extract_strided_slice %1 {offsets = [0, 0], sizes = [1, 1], strides = [1, 1]} : vector<1x2x2xindex> to vector<1x1x2xindex>
    return %2 : vector<1x1x2xindex>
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
