// RUN: loopfuzz repro %s
// OPEN: crash: cast<Ty>() argument of incompatible type in tensor::FromElementsOp::fold
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: FromElementsOp::fold passes any constant elements to DenseElementsAttr::get, which casts them to IntegerAttr although one may be poison.
// FIX: https://github.com/llvm/llvm-project/pull/181159
//
// remove-dead-values must transform this input or decline it, and not crash.
//
// include/llvm/Support/Casting.h:560: Assertion `isa<To>(Val) && "cast<Ty>() argument of incompatible type!"' failed.
//   #0 llvm::cast include/llvm/Support/Casting.h:560
//   #1 DenseElementsAttr::get mlir/lib/IR/BuiltinAttributes.cpp:976
//   #2 tensor::FromElementsOp::fold mlir/lib/Dialect/Tensor/IR/TensorOps.cpp:1459
//   #3 RegisteredOperationName::Model::foldHook
//   #4 OperationName::foldHook include/mlir/IR/OperationSupport.h:263
//   #5 Operation::fold mlir/lib/IR/Operation.cpp:633
//   #6 dataflow::SparseConstantPropagation::visitOperation mlir/lib/Analysis/DataFlow/ConstantPropagationAnalysis.cpp:79
//   #7 dataflow::SparseForwardDataFlowAnalysis::visitOperationImpl include/mlir/Analysis/DataFlow/SparseAnalysis.h:366
//   #8 dataflow::AbstractSparseForwardDataFlowAnalysis::visitOperation mlir/lib/Analysis/DataFlow/SparseAnalysis.cpp:155
//   #9 dataflow::AbstractSparseForwardDataFlowAnalysis::initializeRecursively mlir/lib/Analysis/DataFlow/SparseAnalysis.cpp:75
//   #10 dataflow::AbstractSparseForwardDataFlowAnalysis::initializeRecursively mlir/lib/Analysis/DataFlow/SparseAnalysis.cpp:93
//   #11 dataflow::AbstractSparseForwardDataFlowAnalysis::initialize mlir/lib/Analysis/DataFlow/SparseAnalysis.cpp:65
//   #12 DataFlowSolver::initializeAndRun mlir/lib/Analysis/DataFlowFramework.cpp:131

module {
  %0 = ub.poison : index
  %1 = arith.index_cast %0 : index to i32
  %from_elements = tensor.from_elements %1, %1 : tensor<2xi32>
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(remove-dead-values)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
