// RUN: loopfuzz repro %s
// OPEN: crash: heap-use-after-free in GreedyFusion::fuseWithSiblingNodes
// ON 22: open
// ON 23: open
// ON 24: open as crash: SEGV in GreedyFusion::fuseSiblingNodes
// SIGNATURES: 2
// CAUSE: Fusing a sibling reduction makes promoteSingleIterReductionLoop replace the destination loop, but fuseWithSiblingNodes goes on with the old one.
// UPSTREAM: https://github.com/llvm/llvm-project/issues/212048
// FIX: https://github.com/llvm/llvm-project/pull/213061 (proposed)
//
// affine-loop-fusion must transform this input or decline it, and not crash.
//
// AddressSanitizer: heap-use-after-free
//   #0 Operation::getName include/mlir/IR/Operation.h:119
//   #1 Operation::getRegisteredInfo include/mlir/IR/Operation.h:124
//   #2 Op::classof include/mlir/IR/OpDefinition.h:1698
//   #3 GreedyFusion::fuseWithSiblingNodes mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1338
//   #4 GreedyFusion::fuseSiblingNodes mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1195
//   #5 GreedyFusion::runGreedyFusion mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:832
//   #6 LoopFusion::runOnBlock mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1539
//   #7 LoopFusion::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1550
//   #8 LoopFusion::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1545

module {
  func.func @main(%arg0: memref<4xi32>, %arg1: i32) {
    %0 = affine.for %arg2 = 0 to 4 iter_args(%arg3 = %arg1) -> (i32) {
      %1 = affine.load %arg0[%arg2] : memref<4xi32>
      %2 = arith.addi %arg3, %arg1 : i32
      affine.yield %2 : i32
    }
    affine.for %arg2 = 0 to 4 {
      %1 = affine.load %arg0[%arg2] : memref<4xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-fusion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
