// RUN: loopfuzz repro %s
// OPEN: crash: cast<Ty>() argument of incompatible type in affine::AffineDelinearizeIndexOp::fold
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: AffineDelinearizeIndexOp::fold casts a constant linear index to IntegerAttr, although it may be poison.
//
// affine-fold-memref-alias-ops must transform this input or decline it, and not crash.
//
// include/llvm/Support/Casting.h:560: Assertion `isa<To>(Val) && "cast<Ty>() argument of incompatible type!"' failed.
//   #0 llvm::cast include/llvm/Support/Casting.h:560
//   #1 affine::AffineDelinearizeIndexOp::fold mlir/lib/Dialect/Affine/IR/AffineOps.cpp:5016
//   #2 Op::foldHook include/mlir/IR/OpDefinition.h:1939
//   #3 Op::getFoldHookFn include/mlir/IR/OpDefinition.h:1897
//   #4 RegisteredOperationName::Model::foldHook include/mlir/IR/OperationSupport.h:536
//   #5 OperationName::foldHook include/mlir/IR/OperationSupport.h:263
//   #6 Operation::fold mlir/lib/IR/Operation.cpp:633
//   #7 Operation::fold mlir/lib/IR/Operation.cpp:663
//   #8 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:498
//   #9 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889
//   #10 MLIRContext::executeAction include/mlir/IR/MLIRContext.h:290
//   #11 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:876
//   #12 applyPatternsGreedily mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:934

module {
  func.func @main() -> index {
    %0 = ub.poison : i64
    %1 = arith.index_cast %0 : i64 to index
    %2:2 = affine.delinearize_index %1 into (1) : index, index
    return %2#1 : index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-fold-memref-alias-ops))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
