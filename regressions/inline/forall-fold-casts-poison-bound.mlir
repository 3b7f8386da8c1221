// RUN: loopfuzz repro %s
// OPEN: crash: cast<Ty>() argument of incompatible type in ForallOpControlOperandsFolder::matchAndRewrite
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: ForallOpControlOperandsFolder takes any constant bound for an integer, although it may be poison.
//
// inline must transform this input or decline it, and not crash.
//
// include/llvm/Support/Casting.h:560: Assertion `isa<To>(Val) && "cast<Ty>() argument of incompatible type!"' failed.
//   #0 llvm::cast include/llvm/Support/Casting.h:560
//   #1 dispatchIndexOpFoldResult mlir/lib/Dialect/Utils/StaticValueUtils.cpp:63
//   #2 dispatchIndexOpFoldResults mlir/lib/Dialect/Utils/StaticValueUtils.cpp:89
//   #3 ForallOpControlOperandsFolder::matchAndRewrite mlir/lib/Dialect/SCF/IR/SCF.cpp:1429
//   #4 RewriterBase::modifyOpInPlace include/mlir/IR/PatternMatch.h:646
//   #5 ForallOpControlOperandsFolder::matchAndRewrite mlir/lib/Dialect/SCF/IR/SCF.cpp:1421
//   #6 detail::OpOrInterfaceRewritePatternBase::matchAndRewrite include/mlir/IR/PatternMatch.h:299
//   #7 PatternApplicator::matchAndRewrite
//   #8 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:619
//   #9 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889
//   #10 MLIRContext::executeAction include/mlir/IR/MLIRContext.h:290
//   #11 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:876
//   #12 applyPatternsGreedily mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:934

module {
  func.func @main(%arg0: memref<i32>, %arg1: i32) {
    %0 = ub.poison : index
    scf.forall (%arg2) in (%0) {
      affine.store %arg1, %arg0[] : memref<i32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(inline)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
