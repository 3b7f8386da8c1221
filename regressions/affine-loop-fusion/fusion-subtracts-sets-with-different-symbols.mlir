// RUN: loopfuzz repro %s
// OPEN: crash: Spaces should match in affine::ComputationSliceState::isMaximal
// OPEN: crash: SEGV in getSetDifference
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: ComputationSliceState::isMaximal compares only the numbers of dimensions before it subtracts two sets, whose symbols may differ.
// UPSTREAM: https://github.com/llvm/llvm-project/issues/206081
// FIX: https://github.com/llvm/llvm-project/pull/206236 (proposed)
//
// affine-loop-fusion must transform this input or decline it, and not crash.
//
// mlir/lib/Analysis/Presburger/PresburgerRelation.cpp:605: Assertion `space.isCompatible(set.getSpace()) && "Spaces should match"' failed.
//   #0 presburger::PresburgerRelation::subtract mlir/lib/Analysis/Presburger/PresburgerRelation.cpp:605
//   #1 presburger::PresburgerSet::subtract mlir/lib/Analysis/Presburger/PresburgerRelation.cpp:1090
//   #2 affine::ComputationSliceState::isMaximal mlir/lib/Dialect/Affine/Analysis/Utils.cpp:1152
//   #3 affine::getComputationSliceState mlir/lib/Dialect/Affine/Analysis/Utils.cpp:1958
//   #4 affine::computeSliceUnion mlir/lib/Dialect/Affine/Analysis/Utils.cpp:1675
//   #5 affine::canFuseLoops mlir/lib/Dialect/Affine/Utils/LoopFusionUtils.cpp:339
//   #6 GreedyFusion::fuseWithSiblingNodes mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1254
//   #7 GreedyFusion::fuseSiblingNodes mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1195
//   #8 GreedyFusion::runGreedyFusion mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:832
//   #9 LoopFusion::runOnBlock mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1539
//   #10 LoopFusion::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1550
//   #11 LoopFusion::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopFusion.cpp:1545

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: memref<i32>, %arg2: i32, %arg3: index) {
    affine.for %arg4 = 0 to 2 {
      %0 = affine.load %arg0[0] : memref<2xi32>
    }
    affine.for %arg4 = 0 to %arg3 {
      %0 = affine.load %arg0[%arg3 mod 6] : memref<2xi32>
      affine.store %arg2, %arg1[] : memref<i32>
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
