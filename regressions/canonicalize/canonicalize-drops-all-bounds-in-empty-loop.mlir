// RUN: loopfuzz repro %s
// OPEN: crash: bound map has at least one result in affine::AffineForOp::setUpperBound
// OPEN: crash: bound map has at least one result in affine::AffineForOp::setLowerBound
// ON 22: open
// ON 23: open
// ON 24: open as invalid-ir: canonicalize: expected upper bound map to have at least one result
// SIGNATURES: 2
// CAUSE: The index of an empty loop has a lower bound above its upper bound, so simplifyMinOrMaxExprWithOperands finds every result of a min or max redundant.
//
// canonicalize must transform this input or decline it, and not crash.
//
// mlir/lib/Dialect/Affine/IR/AffineOps.cpp:2784: Assertion `map.getNumResults() >= 1 && "bound map has at least one result"' failed.
//   #0 affine::AffineForOp::setUpperBound mlir/lib/Dialect/Affine/IR/AffineOps.cpp:2784
//   #1 canonicalizeLoopBounds mlir/lib/Dialect/Affine/IR/AffineOps.cpp:2689
//   #2 affine::AffineForOp::fold mlir/lib/Dialect/Affine/IR/AffineOps.cpp:2701
//   #3 Op::foldHook include/mlir/IR/OpDefinition.h:1939
//   #4 Op::getFoldHookFn include/mlir/IR/OpDefinition.h:1897
//   #5 RegisteredOperationName::Model::foldHook include/mlir/IR/OperationSupport.h:536
//   #6 OperationName::foldHook include/mlir/IR/OperationSupport.h:263
//   #7 Operation::fold mlir/lib/IR/Operation.cpp:633
//   #8 Operation::fold mlir/lib/IR/Operation.cpp:663
//   #9 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:498
//   #10 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889
//   #11 MLIRContext::executeAction include/mlir/IR/MLIRContext.h:290
//   #12 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:876

module {
  func.func @main(%arg0: memref<i32>, %arg1: i32) {
    affine.for %arg2 = 0 to 0 {
      affine.for %arg3 = 0 to min affine_map<(d0) -> (0, d0)>(%arg2) {
        affine.store %arg1, %arg0[] : memref<i32>
      }
    }
    return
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
