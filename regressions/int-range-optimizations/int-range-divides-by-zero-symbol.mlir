// RUN: loopfuzz repro %s
// OPEN: crash: FPE in affine::AffineApplyOp::inferResultRanges
// ON 22: open
// ON 23: open
// ON 24: open as crash: FPE in minMaxBy
// SIGNATURES: 2
// CAUSE: clampToPositive cannot make a divisor range of just 0 positive, so inferAffineExpr divides by zero for a floordiv.
//
// int-range-optimizations must transform this input or decline it, and not crash.
//
// SIGFPE at address 0x7f2dcf9ab870
//   #0 llvm::APInt::udiv
//   #1 inferDivSRange mlir/lib/Interfaces/Utils/InferIntRangeCommon.cpp:351
//   #2 minMaxBy mlir/lib/Interfaces/Utils/InferIntRangeCommon.cpp:67
//   #3 inferDivSRange mlir/lib/Interfaces/Utils/InferIntRangeCommon.cpp:354
//   #4 intrange::inferFloorDivS mlir/lib/Interfaces/Utils/InferIntRangeCommon.cpp:415
//   #5 intrange::inferAffineExpr mlir/lib/Interfaces/Utils/InferIntRangeCommon.cpp:881
//   #6 affine::AffineApplyOp::inferResultRanges mlir/lib/Dialect/Affine/IR/InferIntRangeInterfaceImpls.cpp:35
//   #7 detail::InferIntRangeInterfaceInterfaceTraits::Model::inferResultRanges include/mlir/Interfaces/InferIntRangeInterface.h.inc:142
//   #8 InferIntRangeInterface::inferResultRanges include/mlir/Interfaces/InferIntRangeInterface.cpp.inc:26
//   #9 intrange::detail::defaultInferResultRanges mlir/lib/Interfaces/InferIntRangeInterface.cpp:180
//   #10 detail::InferIntRangeInterfaceTrait::inferResultRangesFromOptional include/mlir/Interfaces/InferIntRangeInterface.h.inc:131
//   #11 detail::InferIntRangeInterfaceInterfaceTraits::Model::inferResultRangesFromOptional include/mlir/Interfaces/InferIntRangeInterface.h.inc:146
//   #12 InferIntRangeInterface::inferResultRangesFromOptional include/mlir/Interfaces/InferIntRangeInterface.cpp.inc:39

module {
  func.func @main(%arg0: index) {
    %c0 = arith.constant 0 : index
    %0 = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%arg0, %c0]
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(int-range-optimizations))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
