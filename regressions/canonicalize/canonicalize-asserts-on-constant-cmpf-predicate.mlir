// RUN: loopfuzz repro %s
// OPEN: crash: Unexpected predicate in CmpFIntToFPConst::convertToIntegerPredicate
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: CmpFIntToFPConst sets only ord and uno aside, and passes the predicates false and true to convertToIntegerPredicate, which does not know them.
//
// canonicalize must transform this input or decline it, and not crash.
//
// Unexpected predicate!
// UNREACHABLE executed at mlir/lib/Dialect/Arith/IR/ArithOps.cpp:2172!
//   #0 CmpFIntToFPConst::convertToIntegerPredicate mlir/lib/Dialect/Arith/IR/ArithOps.cpp:2172
//   #1 CmpFIntToFPConst::matchAndRewrite mlir/lib/Dialect/Arith/IR/ArithOps.cpp:2252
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
  func.func @main(%arg0: i32) {
    %cst = arith.constant 1.000000e+00 : f32
    %0 = arith.sitofp %arg0 : i32 to f32
    %1 = arith.cmpf false, %0, %cst : f32
    cf.cond_br %1, ^bb1, ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb0
    return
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
