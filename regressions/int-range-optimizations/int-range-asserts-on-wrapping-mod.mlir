// RUN: loopfuzz repro %s
// OPEN: crash: Range should be contiguous for non-negative dividend in affine::AffineApplyOp::inferResultRanges
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: inferAffineExpr assumes that a dividend range shorter than the modulus does not wrap around, but it may cross a multiple of the modulus.
//
// int-range-optimizations must transform this input or decline it, and not crash.
//
// mlir/lib/Interfaces/Utils/InferIntRangeCommon.cpp:867: Assertion `umin.ule(umax) && "Range should be contiguous for non-negative dividend"' failed.
//   #0 intrange::inferAffineExpr mlir/lib/Interfaces/Utils/InferIntRangeCommon.cpp:866
//   #1 intrange::inferAffineExpr mlir/lib/Interfaces/Utils/InferIntRangeCommon.cpp:875
//   #2 intrange::inferAffineExpr mlir/lib/Interfaces/Utils/InferIntRangeCommon.cpp:819
//   #3 affine::AffineApplyOp::inferResultRanges mlir/lib/Dialect/Affine/IR/InferIntRangeInterfaceImpls.cpp:35
//   #4 detail::InferIntRangeInterfaceInterfaceTraits::Model::inferResultRanges include/mlir/Interfaces/InferIntRangeInterface.h.inc:142
//   #5 InferIntRangeInterface::inferResultRanges include/mlir/Interfaces/InferIntRangeInterface.cpp.inc:26
//   #6 intrange::detail::defaultInferResultRanges mlir/lib/Interfaces/InferIntRangeInterface.cpp:180
//   #7 detail::InferIntRangeInterfaceTrait::inferResultRangesFromOptional include/mlir/Interfaces/InferIntRangeInterface.h.inc:131
//   #8 detail::InferIntRangeInterfaceInterfaceTraits::Model::inferResultRangesFromOptional include/mlir/Interfaces/InferIntRangeInterface.h.inc:146
//   #9 InferIntRangeInterface::inferResultRangesFromOptional include/mlir/Interfaces/InferIntRangeInterface.cpp.inc:39
//   #10 dataflow::IntegerRangeAnalysis::visitOperation mlir/lib/Analysis/DataFlow/IntegerRangeAnalysis.cpp:136
//   #11 dataflow::SparseForwardDataFlowAnalysis::visitOperationImpl include/mlir/Analysis/DataFlow/SparseAnalysis.h:366
//   #12 dataflow::AbstractSparseForwardDataFlowAnalysis::visitOperation mlir/lib/Analysis/DataFlow/SparseAnalysis.cpp:155

module {
  func.func @main(%arg0: index) {
    %c7 = arith.constant 7 : index
    %c3 = arith.constant 3 : index
    scf.for %arg1 = %c3 to %c7 step %arg0 {
      %0 = affine.apply affine_map<(d0) -> ((((d0 floordiv 3) mod 2) floordiv 4) * 2)>(%arg1)
    }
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
