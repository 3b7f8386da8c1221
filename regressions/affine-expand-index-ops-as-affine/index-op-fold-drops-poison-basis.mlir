// RUN: loopfuzz repro %s
// OPEN: crash: expected the rank of dynamic values to match the number of values known to be dynamic in affine::AffineDelinearizeIndexOp::fold
// OPEN: crash: expected the rank of dynamic values to match the number of values known to be dynamic in affine::AffineLinearizeIndexOp::fold
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: foldCstValueToCstAttrBasis erases every constant basis operand, ub.poison included, but keeps a non-integer one marked dynamic in the static basis.
//
// affine-expand-index-ops-as-affine must transform this input or decline it, and not crash.
//
// mlir/lib/Dialect/Utils/StaticValueUtils.cpp:217: Assertion `dynamicValues.size() == static_cast<size_t>(llvm::count_if( staticValues, ShapedType::isDynamic)) && "expected the rank of dynamic values to match the number of " "values known to be dynamic"' failed.
//   #0 getMixedValues mlir/lib/Dialect/Utils/StaticValueUtils.cpp:214
//   #1 getMixedValues mlir/lib/Dialect/Utils/StaticValueUtils.cpp:233
//   #2 affine::AffineDelinearizeIndexOp::getMixedBasis include/mlir/Dialect/Affine/IR/AffineOps.h.inc:1132
//   #3 affine::AffineDelinearizeIndexOp::fold mlir/lib/Dialect/Affine/IR/AffineOps.cpp:4997
//   #4 Op::foldHook include/mlir/IR/OpDefinition.h:1939
//   #5 Op::getFoldHookFn include/mlir/IR/OpDefinition.h:1897
//   #6 RegisteredOperationName::Model::foldHook include/mlir/IR/OperationSupport.h:536
//   #7 OperationName::foldHook include/mlir/IR/OperationSupport.h:263
//   #8 Operation::fold mlir/lib/IR/Operation.cpp:633
//   #9 Operation::fold mlir/lib/IR/Operation.cpp:663
//   #10 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:498
//   #11 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889
//   #12 MLIRContext::executeAction include/mlir/IR/MLIRContext.h:290

module {
  func.func @main(%arg0: index) -> index {
    %0 = ub.poison : index
    %1:2 = affine.delinearize_index %arg0 into (%0) : index, index
    return %1#0 : index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-expand-index-ops-as-affine))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
