// RUN: loopfuzz repro %s
// OPEN: crash: cast<Ty>() argument of incompatible type in foldDenseElementsAttrDestInsertOp
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: foldDenseElementsAttrDestInsertOp takes any constant source that is not dense for one element, so DenseElementsAttr::get casts a poison attribute to IntegerAttr.
//
// canonicalize must transform this input or decline it, and not crash.
//
// include/llvm/Support/Casting.h:560: Assertion `isa<To>(Val) && "cast<Ty>() argument of incompatible type!"' failed.
//   #0 llvm::cast include/llvm/Support/Casting.h:560
//   #1 DenseElementsAttr::get mlir/lib/IR/BuiltinAttributes.cpp:976
//   #2 foldDenseElementsAttrDestInsertOp mlir/lib/Dialect/Vector/IR/VectorOps.cpp:3654
//   #3 vector::InsertOp::fold mlir/lib/Dialect/Vector/IR/VectorOps.cpp:3699
//   #4 Op::foldSingleResultHook include/mlir/IR/OpDefinition.h:1915
//   #5 Op::getFoldHookFn include/mlir/IR/OpDefinition.h:1891
//   #6 RegisteredOperationName::Model::foldHook include/mlir/IR/OperationSupport.h:536
//   #7 OperationName::foldHook include/mlir/IR/OperationSupport.h:263
//   #8 Operation::fold mlir/lib/IR/Operation.cpp:633
//   #9 Operation::fold mlir/lib/IR/Operation.cpp:663
//   #10 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:498
//   #11 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889
//   #12 MLIRContext::executeAction include/mlir/IR/MLIRContext.h:290

module {
  func.func @main() -> vector<2x1x2xi16> {
    %cst = arith.constant dense<7> : vector<2x1x2xi16>
    %0 = ub.poison : vector<1x2xi16>
    %1 = vector.insert %0, %cst [0] : vector<1x2xi16> into vector<2x1x2xi16>
    return %1 : vector<2x1x2xi16>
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
