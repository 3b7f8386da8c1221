// RUN: loopfuzz repro %s
// OPEN: crash: invalid index for shaped type in SimplifyDimOfAllocOp::matchAndRewrite
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: SimplifyDimOfAllocOp checks a constant index against the rank, but not against 0. The pattern belongs to the gpu dialect, so mlir-opt runs it only if that is loaded.
//
// canonicalize must transform this input or decline it, and not crash.
//
// include/mlir/IR/BuiltinTypeInterfaces.h.inc:616: Assertion `idx < getRank() && "invalid index for shaped type"' failed.
//   #0 detail::ShapedTypeTrait::isDynamicDim include/mlir/IR/BuiltinTypeInterfaces.h.inc:616
//   #1 SimplifyDimOfAllocOp::matchAndRewrite mlir/lib/Dialect/GPU/IR/GPUDialect.cpp:2205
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
  func.func @main(%arg0: i1) -> index {
    %c-1 = arith.constant -1 : index
    %memref = gpu.alloc() : memref<2x2xi32>
    %0 = scf.if %arg0 -> index {
      %dim = memref.dim %memref, %c-1 : memref<2x2xi32>
      scf.yield %dim : index
    } else {
      scf.yield %c-1 : index
    }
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
