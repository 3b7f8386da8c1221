// RUN: loopfuzz repro %s
// OPEN: crash: succeeded( ConcreteT::verifyInvariants(getDefaultDiagnosticEmitFn(ctx), args...)) in memref::ExpandShapeOp::computeExpandedType
// ON 22: open
// ON 23: open
// ON 24: open as invalid-ir: canonicalize: collapsed dim size must equal reassociation group size
// SIGNATURES: 2
// CAUSE: ExpandShapeOpMemRefCastFolder makes a constant output size static even if it is negative, which gives an invalid memref type although the op may never run.
//
// canonicalize must transform this input or decline it, and not crash.
//
// include/mlir/IR/StorageUniquerSupport.h:180: Assertion `succeeded( ConcreteT::verifyInvariants(getDefaultDiagnosticEmitFn(ctx), args...))' failed.
//   #0 detail::StorageUserBase::get include/mlir/IR/StorageUniquerSupport.h:179
//   #1 MemRefType::get mlir/lib/IR/BuiltinTypes.cpp:579
//   #2 memref::ExpandShapeOp::computeExpandedType mlir/lib/Dialect/MemRef/IR/MemRefOps.cpp:2389
//   #3 ExpandShapeOpMemRefCastFolder::matchAndRewrite mlir/lib/Dialect/MemRef/IR/MemRefOps.cpp:2559
//   #4 detail::OpOrInterfaceRewritePatternBase::matchAndRewrite include/mlir/IR/PatternMatch.h:299
//   #5 PatternApplicator::matchAndRewrite
//   #6 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:619
//   #7 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889
//   #8 MLIRContext::executeAction include/mlir/IR/MLIRContext.h:290
//   #9 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:876
//   #10 applyPatternsGreedily mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:934
//   #11 applyPatternsGreedily include/mlir/Transforms/GreedyPatternRewriteDriver.h:224
//   #12 Canonicalizer::runOnOperation mlir/lib/Transforms/Canonicalizer.cpp:63

module {
  func.func @main(%arg0: memref<2x2xi32, strided<[5, 2], offset: ?>>) -> memref<1x?x2xi32, strided<[?, 5, 2], offset: ?>> {
    %c-1 = arith.constant -1 : index
    %cast = memref.cast %arg0 : memref<2x2xi32, strided<[5, 2], offset: ?>> to memref<?x2xi32, strided<[5, 2], offset: ?>>
    %expand_shape = memref.expand_shape %cast [[0, 1], [2]] output_shape [1, %c-1, 2] : memref<?x2xi32, strided<[5, 2], offset: ?>> into memref<1x?x2xi32, strided<[?, 5, 2], offset: ?>>
    return %expand_shape : memref<1x?x2xi32, strided<[?, 5, 2], offset: ?>>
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
