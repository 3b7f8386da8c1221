// RUN: loopfuzz repro %s
// OPEN: crash: Expected other operation to have the same parent block in SincosFusionPattern::matchAndRewrite
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: SincosFusionPattern looks for the cosine with a walk, which enters nested regions, and then asks which of the two ops comes first in the sine's block.
//
// math-sincos-fusion must transform this input or decline it, and not crash.
//
// mlir/lib/IR/Operation.cpp:386: Assertion `other && other->block == block && "Expected other operation to have the same parent block."' failed.
//   #0 Operation::isBeforeInBlock mlir/lib/IR/Operation.cpp:385
//   #1 SincosFusionPattern::matchAndRewrite mlir/lib/Dialect/Math/Transforms/SincosFusion.cpp:41
//   #2 detail::OpOrInterfaceRewritePatternBase::matchAndRewrite include/mlir/IR/PatternMatch.h:299
//   #3 PatternApplicator::matchAndRewrite
//   #4 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:619
//   #5 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889
//   #6 MLIRContext::executeAction include/mlir/IR/MLIRContext.h:290
//   #7 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:876
//   #8 applyPatternsGreedily mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:934
//   #9 applyPatternsGreedily include/mlir/Transforms/GreedyPatternRewriteDriver.h:224
//   #10 MathSincosFusionPass::runOnOperation mlir/lib/Dialect/Math/Transforms/SincosFusion.cpp:75

module {
  func.func @main(%arg0: f32, %arg1: memref<i32>, %arg2: index, %arg3: index, %arg4: index) -> f32 {
    %0 = math.sin %arg0 : f32
    gpu.launch blocks(%arg5, %arg6, %arg7) in (%arg11 = %arg2, %arg12 = %arg3, %arg13 = %arg3) threads(%arg8, %arg9, %arg10) in (%arg14 = %arg4, %arg15 = %arg3, %arg16 = %arg3) function(@work) {
      %1 = math.cos %arg0 : f32
      %2 = arith.cmpf false, %1, %arg0 : f32
      %3 = arith.extui %2 : i1 to i32
      affine.store %3, %arg1[] : memref<i32>
      gpu.terminator
    }
    return %0 : f32
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(math-sincos-fusion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
