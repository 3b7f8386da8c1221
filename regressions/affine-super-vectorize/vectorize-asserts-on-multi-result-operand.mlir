// RUN: loopfuzz repro %s
// OPEN: crash: Unexpected replaced and replacement results in VectorizationState::registerOpVectorReplacement
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: registerValueVectorReplacement registers the broadcast of one value as the replacement of its whole defining op, which may have several results.
//
// affine-super-vectorize must transform this input or decline it, and not crash.
//
// mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:793: Assertion `replaced->getNumResults() == replacement->getNumResults() && "Unexpected replaced and replacement results"' failed.
//   #0 VectorizationState::registerOpVectorReplacement mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:792
//   #1 VectorizationState::registerValueVectorReplacement mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:818
//   #2 vectorizeUniform mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1124
//   #3 vectorizeOperand mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1168
//   #4 widenOp mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1462
//   #5 vectorizeOneOperation mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1559
//   #6 vectorizeLoopNest mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1625
//   #7 vectorizeLoopNest mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1623
//   #8 vectorizeRootMatch mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1670
//   #9 vectorizeLoops mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1769
//   #10 Vectorize::runOnOperation mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1822

module {
  func.func @main(%arg0: i32, %arg1: i32) {
    %0:2 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg0, %arg4 = %arg1) -> (i32, i32) {
      affine.yield %arg0, %arg0 : i32, i32
    }
    affine.for %arg2 = 0 to 2 {
      %1 = arith.addi %arg0, %0#0 : i32
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-super-vectorize{virtual-vector-size=3}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
