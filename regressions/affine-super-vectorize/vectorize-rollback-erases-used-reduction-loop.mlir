// RUN: loopfuzz repro %s
// OPEN: crash: Cannot destroy a value that still has uses in eraseLoopNest
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: When vectorization fails, vectorizeLoopNest erases the new loop, but not the ops after it that already reduce its result.
//
// affine-super-vectorize must transform this input or decline it, and not crash.
//
// operation destroyed but still has uses
//   #0 Operation::~Operation mlir/lib/IR/Operation.cpp:189
//   #1 Operation::destroy mlir/lib/IR/Operation.cpp:213
//   #2 Operation::erase mlir/lib/IR/Operation.cpp:536
//   #3 OpState::erase include/mlir/IR/OpDefinition.h:135
//   #4 eraseLoopNest mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:891
//   #5 vectorizeLoopNest mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1642
//   #6 vectorizeRootMatch mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1670
//   #7 vectorizeLoops mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1769
//   #8 Vectorize::runOnOperation mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1822

module {
  func.func @main(%arg0: f32) {
    %0 = affine.for %arg1 = 0 to 2 iter_args(%arg2 = %arg0) -> (f32) {
      %1 = arith.index_cast %arg1 : index to i32
      %2 = arith.addf %arg0, %arg2 : f32
      affine.yield %2 : f32
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-super-vectorize{virtual-vector-size=3 vectorize-reductions=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
