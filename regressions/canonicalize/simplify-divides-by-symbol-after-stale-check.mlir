// RUN: loopfuzz repro %s
// OPEN: crash: dyn_cast on a non-existent value in composeAffineMapAndOperands
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: simplifySemiAffine checks that the dividend is divisible by the symbol, but divides its simplified form, which may not be. symbolicDivide then builds a floordiv of a null expression.
//
// canonicalize must transform this input or decline it, and not crash.
//
// include/llvm/Support/Casting.h:650: Assertion `detail::isPresent(Val) && "dyn_cast on a non-existent value"' failed.
//   #0 llvm::dyn_cast include/llvm/Support/Casting.h:650
//   #1 simplifyFloorDiv mlir/lib/IR/AffineExpr.cpp:0
//   #2 AffineExpr::floorDiv mlir/lib/IR/AffineExpr.cpp:963
//   #3 getAffineBinaryOpExpr mlir/lib/IR/AffineExpr.cpp:75
//   #4 symbolicDivide mlir/lib/IR/AffineExpr.cpp:468
//   #5 simplifySemiAffine mlir/lib/IR/AffineExpr.cpp:599
//   #6 simplifyAffineExpr mlir/lib/IR/AffineExpr.cpp:1616
//   #7 simplifyAffineMap mlir/lib/IR/AffineMap.cpp:770
//   #8 composeAffineMapAndOperands mlir/lib/Dialect/Affine/IR/AffineOps.cpp:1397
//   #9 SimplifyAffineOp::matchAndRewrite mlir/lib/Dialect/Affine/IR/AffineOps.cpp:1794
//   #10 detail::OpOrInterfaceRewritePatternBase::matchAndRewrite include/mlir/IR/PatternMatch.h:299
//   #11 PatternApplicator::matchAndRewrite
//   #12 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:619

module {
  func.func @main(%arg0: index) -> index {
    %0 = affine.min affine_map<()[s0] -> (((s0 floordiv s0) floordiv s0) floordiv s0)>()[%arg0]
    return %0 : index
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
