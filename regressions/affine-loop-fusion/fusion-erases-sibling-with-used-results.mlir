// RUN: loopfuzz repro %s
// OPEN: crash: Cannot destroy a value that still has uses in GreedyFusion::fuseWithSiblingNodes
// OPEN: crash: affine-loop-fusion leaves IR that crashes the verifier
// OPEN: invalid-ir: affine-loop-fusion: operation's operand is unlinked
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: GreedyFusion::fuseWithSiblingNodes erases the fused sibling loop although its results still have uses.
//
// affine-loop-fusion must transform this input or decline it, and not crash.
//
// operation destroyed but still has uses
//   #0 Operation::~Operation mlir/lib/IR/Operation.cpp:189
//   #1 Operation::destroy mlir/lib/IR/Operation.cpp:213
//   #2 Operation::erase mlir/lib/IR/Operation.cpp:536
//   #3 GreedyFusion::fuseWithSiblingNodes mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1354
//   #4 GreedyFusion::fuseSiblingNodes mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1195
//   #5 GreedyFusion::runGreedyFusion mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:832
//   #6 LoopFusion::runOnBlock mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1539
//   #7 LoopFusion::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1550
//   #8 LoopFusion::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1545

module {
  func.func @main(%arg0: memref<i32>, %arg1: i32) -> i32 {
    affine.for %arg2 = 0 to 2 {
      %1 = affine.load %arg0[] : memref<i32>
    }
    %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg1) -> (i32) {
      affine.for %arg4 = 0 to 2 {
        %1 = affine.load %arg0[] : memref<i32>
      }
      affine.yield %arg1 : i32
    }
    return %0 : i32
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-fusion{maximal=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
