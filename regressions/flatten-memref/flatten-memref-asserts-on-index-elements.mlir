// RUN: loopfuzz repro %s
// OPEN: crash: only integers and floats have a bitwidth in getFlattenMemrefAndOffset
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: getFlattenMemrefAndOffset calls getIntOrFloatBitWidth on the element type, which may be index.
//
// flatten-memref must transform this input or decline it, and not crash.
//
// mlir/lib/IR/Types.cpp:123: Assertion `isIntOrFloat() && "only integers and floats have a bitwidth"' failed.
//   #0 Type::getIntOrFloatBitWidth mlir/lib/IR/Types.cpp:123
//   #1 getFlattenMemrefAndOffset mlir/lib/Dialect/MemRef/Transforms/FlattenMemRefs.cpp:65
//   #2 MemRefRewritePattern::matchAndRewrite mlir/lib/Dialect/MemRef/Transforms/FlattenMemRefs.cpp:246
//   #3 detail::OpOrInterfaceRewritePatternBase::matchAndRewrite include/mlir/IR/PatternMatch.h:299
//   #4 PatternApplicator::matchAndRewrite
//   #5 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:619
//   #6 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889
//   #7 MLIRContext::executeAction include/mlir/IR/MLIRContext.h:290
//   #8 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:876
//   #9 applyPatternsGreedily mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:934
//   #10 applyPatternsGreedily include/mlir/Transforms/GreedyPatternRewriteDriver.h:224
//   #11 FlattenMemrefsPass::runOnOperation mlir/lib/Dialect/MemRef/Transforms/FlattenMemRefs.cpp:267

module {
  func.func @main(%arg0: memref<2x2xindex>, %arg1: index) {
    memref.store %arg1, %arg0[%arg1, %arg1] : memref<2x2xindex>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(flatten-memref))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
