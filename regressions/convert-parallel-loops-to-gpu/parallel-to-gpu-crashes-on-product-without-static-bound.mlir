// RUN: loopfuzz repro %s
// OPEN: crash: dyn_cast on a non-existent value in deriveStaticUpperBound
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: For an arith.muli, deriveStaticUpperBound asks for the defining op of each factor's bound, which is null if the factor has no static one.
//
// convert-parallel-loops-to-gpu must transform this input or decline it, and not crash.
//
// include/llvm/Support/Casting.h:644: Assertion `detail::isPresent(Val) && "dyn_cast on a non-existent value"' failed.
//   #0 llvm::dyn_cast include/llvm/Support/Casting.h:644
//   #1 Value::getDefiningOp mlir/lib/IR/Value.cpp:19
//   #2 Value::getDefiningOp include/mlir/IR/Value.h:126
//   #3 deriveStaticUpperBound mlir/lib/Conversion/SCFToGPU/SCFToGPU.cpp:337
//   #4 processParallelLoop mlir/lib/Conversion/SCFToGPU/SCFToGPU.cpp:496
//   #5 ParallelToGpuLaunchLowering::matchAndRewrite mlir/lib/Conversion/SCFToGPU/SCFToGPU.cpp:685
//   #6 detail::OpOrInterfaceRewritePatternBase::matchAndRewrite include/mlir/IR/PatternMatch.h:299
//   #7 PatternApplicator::matchAndRewrite
//   #8 OperationLegalizer::legalizeWithPattern mlir/lib/Transforms/Utils/DialectConversion.cpp:2823
//   #9 OperationLegalizer::legalize mlir/lib/Transforms/Utils/DialectConversion.cpp:2602
//   #10 OperationConverter::convert mlir/lib/Transforms/Utils/DialectConversion.cpp:3300
//   #11 OperationConverter::legalizeOperations mlir/lib/Transforms/Utils/DialectConversion.cpp:3401
//   #12 OperationConverter::applyConversion mlir/lib/Transforms/Utils/DialectConversion.cpp:3447

module {
  func.func @main(%arg0: index, %arg1: index, %arg2: index) {
    scf.parallel (%arg3) = (%arg2) to (%arg0) step (%arg1) {
      %0 = arith.muli %arg0, %arg0 : index
      scf.parallel (%arg4) = (%arg0) to (%0) step (%arg1) {
        scf.reduce 
      } {mapping = [#gpu.loop_dim_map<processor = thread_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
      scf.reduce 
    } {mapping = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(convert-parallel-loops-to-gpu))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
