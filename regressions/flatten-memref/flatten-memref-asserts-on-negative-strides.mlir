// RUN: loopfuzz repro %s
// OPEN: crash: succeeded( ConcreteT::verifyInvariants(getDefaultDiagnosticEmitFn(ctx), args...)) in getFlattenMemrefAndOffset
// ON 22: open
// ON 23: open
// ON 24: open as invalid-ir: flatten-memref: expected sizes to be non-negative but got N
// SIGNATURES: 2
// CAUSE: With negative strides, getFlattenMemrefAndOffset builds a reinterpret_cast whose linearized size makes an invalid memref type.
//
// flatten-memref must transform this input or decline it, and not crash.
//
// include/mlir/IR/StorageUniquerSupport.h:180: Assertion `succeeded( ConcreteT::verifyInvariants(getDefaultDiagnosticEmitFn(ctx), args...))' failed.
//   #0 detail::StorageUserBase::get include/mlir/IR/StorageUniquerSupport.h:179
//   #1 MemRefType::get mlir/lib/IR/BuiltinTypes.cpp:579
//   #2 memref::ReinterpretCastOp::build mlir/lib/Dialect/MemRef/IR/MemRefOps.cpp:1901
//   #3 memref::ReinterpretCastOp::create include/mlir/Dialect/MemRef/IR/MemRefOps.cpp.inc:10642
//   #4 getFlattenMemrefAndOffset mlir/lib/Dialect/MemRef/Transforms/FlattenMemRefs.cpp:77
//   #5 MemRefRewritePattern::matchAndRewrite mlir/lib/Dialect/MemRef/Transforms/FlattenMemRefs.cpp:246
//   #6 detail::OpOrInterfaceRewritePatternBase::matchAndRewrite include/mlir/IR/PatternMatch.h:299
//   #7 PatternApplicator::matchAndRewrite
//   #8 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:619
//   #9 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889
//   #10 MLIRContext::executeAction include/mlir/IR/MLIRContext.h:290
//   #11 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:876
//   #12 applyPatternsGreedily mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:934

module {
  func.func @main(%arg0: index, %arg1: memref<1x2xi32, strided<[-2, -1], offset: ?>>) -> i32 {
    %0 = memref.load %arg1[%arg0, %arg0] : memref<1x2xi32, strided<[-2, -1], offset: ?>>
    return %0 : i32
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
