// RUN: loopfuzz repro %s
// OPEN: crash: signed-integer-overflow in SimpleAffineExprFlattener::visitMulExpr
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: SimpleAffineExprFlattener::visitMulExpr scales coefficients without checking for overflow, which a flattened mod can cause even where the expression's value fits. Only a sanitizer shows it.
//
// canonicalize must transform this input or decline it, and not crash.
//
// mlir/lib/IR/AffineExpr.cpp:1342: UndefinedBehaviorSanitizer: Signed integer overflow: -4294967296 * 4294967296 cannot be represented in type 'int64_t' (aka 'long')
//   #0 handleIntegerOverflowImpl
//   #1 __ubsan_handle_mul_overflow_abort
//   #2 SimpleAffineExprFlattener::visitMulExpr mlir/lib/IR/AffineExpr.cpp:1342
//   #3 AffineExprVisitor::walkPostOrder include/mlir/IR/AffineExprVisitor.h:257
//   #4 simplifyAffineExpr mlir/lib/IR/AffineExpr.cpp:1620
//   #5 simplifyAffineMap mlir/lib/IR/AffineMap.cpp:770
//   #6 composeAffineMapAndOperands mlir/lib/Dialect/Affine/IR/AffineOps.cpp:1397
//   #7 SimplifyAffineOp::matchAndRewrite mlir/lib/Dialect/Affine/IR/AffineOps.cpp:1794
//   #8 detail::OpOrInterfaceRewritePatternBase::matchAndRewrite include/mlir/IR/PatternMatch.h:299
//   #9 PatternApplicator::matchAndRewrite
//   #10 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:619
//   #11 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889
//   #12 MLIRContext::executeAction include/mlir/IR/MLIRContext.h:290

module {
  func.func @main(%arg0: index) -> index {
    %0 = affine.apply affine_map<()[s0] -> (s0 - 4294967293)>()[%arg0]
    %1 = affine.apply affine_map<()[s0] -> (s0 mod 2)>()[%0]
    %2 = affine.apply affine_map<()[s0, s1, s2] -> ((s0 - (s1 + 3) - (s2 + 2) + 2) * 4294967296)>()[%1, %arg0, %arg0]
    return %2 : index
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
