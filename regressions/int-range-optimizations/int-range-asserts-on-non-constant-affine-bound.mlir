// RUN: loopfuzz repro %s
// OPEN: crash: this->_M_is_engaged() in dataflow::IntegerRangeAnalysis::visitNonControlFlowArguments
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: IntegerRangeAnalysis::visitNonControlFlowArguments dereferences the loop's optional bounds, which an affine.for with non-constant bounds does not give.
// FIX: https://github.com/llvm/llvm-project/pull/183660
//
// int-range-optimizations must transform this input or decline it, and not crash.
//
// include/c++/12/optional:477: Assertion `this->_M_is_engaged()' failed.
//   #0 std::_Optional_base_impl::_M_get include/c++/12/optional:477
//   #1 dataflow::IntegerRangeAnalysis::visitNonControlFlowArguments mlir/lib/Analysis/DataFlow/IntegerRangeAnalysis.cpp:0
//   #2 dataflow::SparseForwardDataFlowAnalysis::visitNonControlFlowArgumentsImpl include/mlir/Analysis/DataFlow/SparseAnalysis.h:388
//   #3 dataflow::AbstractSparseForwardDataFlowAnalysis::visitRegionSuccessors mlir/lib/Analysis/DataFlow/SparseAnalysis.cpp:327
//   #4 dataflow::AbstractSparseForwardDataFlowAnalysis::visitBlock mlir/lib/Analysis/DataFlow/SparseAnalysis.cpp:185
//   #5 dataflow::AbstractSparseForwardDataFlowAnalysis::visit mlir/lib/Analysis/DataFlow/SparseAnalysis.cpp:111
//   #6 DataFlowSolver::initializeAndRun mlir/lib/Analysis/DataFlowFramework.cpp:144
//   #7 IntRangeOptimizationsPass::runOnOperation mlir/lib/Dialect/Arith/Transforms/IntRangeOptimizations.cpp:491

module {
  func.func @main(%arg0: index) {
    affine.for %arg1 = 0 to affine_map<()[s0] -> (s0 floordiv 2)>()[%arg0] {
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
