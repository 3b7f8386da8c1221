// RUN: loopfuzz repro %s
// OPEN: crash: Value is not an N-bit signed value in math::IPowIOp::fold
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: IPowIOp::fold builds 1 as a signed number of the operands' width, which one bit cannot hold. Any pass that folds shows it.
//
// math-uplift-to-fma must transform this input or decline it, and not crash.
//
// include/llvm/ADT/APInt.h:121: Assertion `llvm::isIntN(BitWidth, val) && "Value is not an N-bit signed value"' failed.
//   #0 llvm::APInt::APInt include/llvm/ADT/APInt.h:120
//   #1 math::IPowIOp::fold mlir/lib/Dialect/Math/IR/MathOps.cpp:373
//   #2 constFoldBinaryOpConditional include/mlir/Dialect/CommonFolders.h:71
//   #3 constFoldBinaryOpConditional include/mlir/Dialect/CommonFolders.h:165
//   #4 math::IPowIOp::fold mlir/lib/Dialect/Math/IR/MathOps.cpp:368
//   #5 Op::foldSingleResultHook include/mlir/IR/OpDefinition.h:1915
//   #6 Op::getFoldHookFn include/mlir/IR/OpDefinition.h:1891
//   #7 RegisteredOperationName::Model::foldHook include/mlir/IR/OperationSupport.h:536
//   #8 OperationName::foldHook include/mlir/IR/OperationSupport.h:263
//   #9 Operation::fold mlir/lib/IR/Operation.cpp:633
//   #10 Operation::fold mlir/lib/IR/Operation.cpp:663
//   #11 GreedyPatternRewriteDriver::processWorklist mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:498
//   #12 RegionPatternRewriteDriver::simplify mlir/lib/Transforms/Utils/GreedyPatternRewriteDriver.cpp:889

module {
  func.func @main() -> i1 {
    %true = arith.constant true
    %0 = math.ipowi %true, %true : i1
    return %0 : i1
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(math-uplift-to-fma))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
