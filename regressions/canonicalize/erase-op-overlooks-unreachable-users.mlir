// RUN: loopfuzz repro %s
// OPEN: crash: expected that op has no uses in GreedyPatternRewriteDriver::processWorklist
// OPEN: crash: expected that op has no uses in ParallelOpSingleOrZeroIterationDimsFolder::matchAndRewrite
// OPEN: crash: expected that op has no uses in cleanUpDeadVals
// OPEN: crash: expected that op has no uses in ParallelLoopToGpuPass::runOnOperation
// OPEN: crash: expected that op has no uses in SimplifyTrivialLoops::matchAndRewrite
// OPEN: crash: expected that op has no uses in replaceOpWithRegion
// OPEN: crash: expected that op has no uses in transform::MapForallToBlocks::applyToOne
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: RewriterBase::eraseOp erases the reachable blocks of a region first, although an unreachable block may still use their values.
//
// canonicalize must transform this input or decline it, and not crash.
//
// mlir/lib/IR/PatternMatch.cpp:181: Assertion `mayBeGraphRegion(*op->getParentRegion()) && "expected that op has no uses"' failed.
//   #0 RewriterBase::eraseOp mlir/lib/IR/PatternMatch.cpp:180
//   #1 RewriterBase::eraseOp mlir/lib/IR/PatternMatch.cpp:226
//   #2 RewriterBase::eraseOp mlir/lib/IR/PatternMatch.cpp:210
//   #3 RewriterBase::eraseOp mlir/lib/IR/PatternMatch.cpp:229
//   #4 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:485
//   #5 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889
//   #6 MLIRContext::executeAction include/mlir/IR/MLIRContext.h:290
//   #7 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:876
//   #8 applyPatternsGreedily mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:934
//   #9 applyPatternsGreedily include/mlir/Transforms/GreedyPatternRewriteDriver.h:224
//   #10 Canonicalizer::runOnOperation mlir/lib/Transforms/Canonicalizer.cpp:63

module {
  func.func @main(%arg0: index, %arg1: i32) {
    scf.execute_region {
      %0 = affine.min affine_map<() -> (0)>()
      cf.switch %arg1 : i32, [
        default: ^bb1,
        0: ^bb2(%arg0 : index),
        0: ^bb1
      ]
    ^bb1:  // 2 preds: ^bb0, ^bb0
      cf.br ^bb2(%0 : index)
    ^bb2(%1: index):  // 2 preds: ^bb0, ^bb1
      scf.yield
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(canonicalize{top-down=false})",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
