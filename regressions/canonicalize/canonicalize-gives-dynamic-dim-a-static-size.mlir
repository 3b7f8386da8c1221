// RUN: loopfuzz repro %s
// OPEN: crash: heap-buffer-overflow in ConvertToStaticExpandShape::matchAndRewrite
// ON 22: open
// ON 23: open
// ON 24: open as crash: SEGV in ConvertToStaticExpandShape::matchAndRewrite
// SIGNATURES: 2
// CAUSE: ComposeCollapseOfExpandOp makes a constant output size static but keeps the dynamic result type. The verifier accepts that, and ConvertToStaticExpandShape reads the missing operand.
//
// canonicalize must transform this input or decline it, and not crash.
//
// AddressSanitizer: heap-buffer-overflow
//   #0 IROperand::get include/mlir/IR/UseDefLists.h:160
//   #1 OperandRange::dereference_iterator include/mlir/IR/ValueRange.h:68
//   #2 ConvertToStaticExpandShape::matchAndRewrite mlir/lib/Dialect/Tensor/IR/TensorOps.cpp:2203
//   #3 detail::OpOrInterfaceRewritePatternBase::matchAndRewrite include/mlir/IR/PatternMatch.h:299
//   #4 PatternApplicator::matchAndRewrite
//   #5 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:619
//   #6 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889
//   #7 MLIRContext::executeAction include/mlir/IR/MLIRContext.h:290
//   #8 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:876
//   #9 applyPatternsGreedily mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:934
//   #10 applyPatternsGreedily include/mlir/Transforms/GreedyPatternRewriteDriver.h:224
//   #11 Canonicalizer::runOnOperation mlir/lib/Transforms/Canonicalizer.cpp:63

module {
  func.func @main(%arg0: tensor<3x2xi32>) -> tensor<3x?x1xi32> {
    %c2 = arith.constant 2 : index
    %cast = tensor.cast %arg0 : tensor<3x2xi32> to tensor<3x?xi32>
    %expanded = tensor.expand_shape %cast [[0, 1], [2, 3, 4]] output_shape [1, 3, %c2, 1, 1] : tensor<3x?xi32> into tensor<1x3x?x1x1xi32>
    %collapsed = tensor.collapse_shape %expanded [[0, 1], [2], [3, 4]] : tensor<1x3x?x1x1xi32> into tensor<3x?x1xi32>
    return %collapsed : tensor<3x?x1xi32>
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
