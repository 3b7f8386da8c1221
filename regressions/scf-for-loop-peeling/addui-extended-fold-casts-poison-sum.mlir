// RUN: loopfuzz repro %s
// OPEN: crash: cast<Ty>() argument of incompatible type in arith::AddUIExtendedOp::fold
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: AddUIExtendedOp::fold casts the folded sum to TypedAttr, although a poison operand makes it a poison attribute, which has no type. Any pass that folds shows it.
//
// scf-for-loop-peeling must transform this input or decline it, and not crash.
//
// include/llvm/Support/Casting.h:566: Assertion `isa<To>(Val) && "cast<Ty>() argument of incompatible type!"' failed.
//   #0 llvm::cast include/llvm/Support/Casting.h:566
//   #1 arith::AddUIExtendedOp::fold mlir/lib/Dialect/Arith/IR/ArithOps.cpp:460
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
  func.func @main(%arg0: i32) -> i1 {
    %0 = ub.poison : i32
    %1 = arith.addi %arg0, %0 : i32
    %sum, %overflow = arith.addui_extended %1, %arg0 : i32, i1
    return %overflow : i1
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-for-loop-peeling))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
