// RUN: loopfuzz repro %s
// OPEN: crash: unstructured control flow is not supported
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: ValueBoundsConstraintSet::getPos asserts on an argument of a non-entry block, and the pass hands it such operands unchecked.
// WAS OPEN: crash: unstructured control flow is not supported in simplifyAffineMinMaxOp
// WAS OPEN: crash: unstructured control flow is not supported in AffineMaxOpInterface::populateBoundsForIndexValue
// WAS OPEN: crash: unstructured control flow is not supported in AffineApplyOpInterface::populateBoundsForIndexValue
//
// affine-simplify-min-max must transform this input or decline it, and not crash.
//
// mlir/lib/Interfaces/ValueBoundsOpInterface.cpp:338: Assertion `(isa<OpResult>(value) || cast<BlockArgument>(value).getOwner()->isEntryBlock()) && "unstructured control flow is not supported"' failed.
//   #0 ValueBoundsConstraintSet::getPos mlir/lib/Interfaces/ValueBoundsOpInterface.cpp:336
//   #1 ValueBoundsConstraintSet::getExpr mlir/lib/Interfaces/ValueBoundsOpInterface.cpp:231
//   #2 ValueBoundsConstraintSet::insert mlir/lib/Interfaces/ValueBoundsOpInterface.cpp:315
//   #3 ValueBoundsConstraintSet::insert mlir/lib/Interfaces/ValueBoundsOpInterface.cpp:319
//   #4 ValueBoundsConstraintSet::populateConstraints mlir/lib/Interfaces/ValueBoundsOpInterface.cpp:668
//   #5 ValueBoundsConstraintSet::strongCompare mlir/lib/Interfaces/ValueBoundsOpInterface.cpp:817
//   #6 simplifyAffineMinMaxOp mlir/lib/Dialect/Affine/Transforms/SimplifyAffineMinMax.cpp:89
//   #7 affine::simplifyAffineMaxOp mlir/lib/Dialect/Affine/Transforms/SimplifyAffineMinMax.cpp:146
//   #8 SimplifyAffineMaxOp::matchAndRewrite mlir/lib/Dialect/Affine/Transforms/SimplifyAffineMinMax.cpp:189
//   #9 detail::OpOrInterfaceRewritePatternBase::matchAndRewrite include/mlir/IR/PatternMatch.h:299
//   #10 PatternApplicator::matchAndRewrite
//   #11 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:619
//   #12 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: index, %arg2: i32) {
    cf.br ^bb1(%arg1 : index)
  ^bb1(%0: index):  // pred: ^bb0
    %1 = affine.max affine_map<()[s0] -> (s0, 0)>()[%0]
    affine.store %arg2, %arg0[%1] : memref<2xi32>
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-simplify-min-max))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
