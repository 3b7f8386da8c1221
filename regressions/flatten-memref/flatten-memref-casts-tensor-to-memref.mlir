// RUN: loopfuzz repro %s
// OPEN: crash: cast<Ty>() argument of incompatible type in needFlattening
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: needFlattening casts the type of a transfer's base to MemRefType, although it may be a tensor.
// FIX: https://github.com/llvm/llvm-project/pull/198625 (probably)
//
// flatten-memref must transform this input or decline it, and not crash.
//
// include/llvm/Support/Casting.h:560: Assertion `isa<To>(Val) && "cast<Ty>() argument of incompatible type!"' failed.
//   #0 llvm::cast include/llvm/Support/Casting.h:560
//   #1 needFlattening mlir/lib/Dialect/MemRef/Transforms/FlattenMemRefs.cpp:88
//   #2 MemRefRewritePattern::matchAndRewrite mlir/lib/Dialect/MemRef/Transforms/FlattenMemRefs.cpp:244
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
  func.func @main(%arg0: i32, %arg1: tensor<3xi32>) -> vector<1xi32> {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg1[%c0], %arg0 : tensor<3xi32>, vector<1xi32>
    return %0 : vector<1xi32>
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
