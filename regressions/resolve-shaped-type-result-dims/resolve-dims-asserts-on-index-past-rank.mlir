// RUN: loopfuzz repro %s
// OPEN: crash: invalid index for shaped type in memref::getMixedSize
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: The pass asks an op for the size of a dimension without checking the constant index of the memref.dim against the rank, although that op may never run.
//
// resolve-shaped-type-result-dims must transform this input or decline it, and not crash.
//
// include/mlir/IR/BuiltinTypeInterfaces.h.inc:616: Assertion `idx < getRank() && "invalid index for shaped type"' failed.
//   #0 detail::ShapedTypeTrait::isDynamicDim include/mlir/IR/BuiltinTypeInterfaces.h.inc:616
//   #1 memref::getMixedSize mlir/lib/Dialect/MemRef/IR/MemRefOps.cpp:72
//   #2 memref::AssumeAlignmentOp::reifyDimOfResult mlir/lib/Dialect/MemRef/IR/MemRefOps.cpp:613
//   #3 detail::ReifyRankedShapedTypeOpInterfaceInterfaceTraits::Model::reifyDimOfResult include/mlir/Interfaces/InferTypeOpInterface.h.inc:550
//   #4 ReifyRankedShapedTypeOpInterface::reifyDimOfResult include/mlir/Interfaces/InferTypeOpInterface.cpp.inc:133
//   #5 reifyDimOfResult mlir/lib/Interfaces/InferTypeOpInterface.cpp:74
//   #6 DimOfReifyRankedShapedTypeOpInterface::matchAndRewrite mlir/lib/Dialect/MemRef/Transforms/ResolveShapedTypeResultDims.cpp:93
//   #7 detail::OpOrInterfaceRewritePatternBase::matchAndRewrite include/mlir/IR/PatternMatch.h:299
//   #8 PatternApplicator::matchAndRewrite
//   #9 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:619
//   #10 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889
//   #11 MLIRContext::executeAction include/mlir/IR/MLIRContext.h:290
//   #12 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:876

module {
  func.func @main(%arg0: memref<2x2x2xi32>) -> index {
    %c3 = arith.constant 3 : index
    %assume_align = memref.assume_alignment %arg0, 1 : memref<2x2x2xi32>
    %dim = memref.dim %assume_align, %c3 : memref<2x2x2xi32>
    return %dim : index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(resolve-shaped-type-result-dims))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
