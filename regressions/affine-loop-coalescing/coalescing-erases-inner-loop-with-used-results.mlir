// RUN: loopfuzz repro %s
// OPEN: crash: Cannot destroy a value that still has uses in affine::coalesceLoops
// ON 22: open
// ON 23: open
// ON 24: open as invalid-ir: affine-loop-coalescing: operation's operand is unlinked
// SIGNATURES: 2
// CAUSE: affine::coalesceLoops replaces the inner loop's iter_args but not its results before erasing it.
// UPSTREAM: https://github.com/llvm/llvm-project/issues/216455
// FIX: https://github.com/llvm/llvm-project/pull/216494 (proposed)
//
// affine-loop-coalescing must transform this input or decline it, and not crash.
//
// operation destroyed but still has uses
//   #0 Operation::~Operation mlir/lib/IR/Operation.cpp:189
//   #1 Operation::destroy mlir/lib/IR/Operation.cpp:213
//   #2 Operation::erase mlir/lib/IR/Operation.cpp:536
//   #3 OpState::erase include/mlir/IR/OpDefinition.h:135
//   #4 affine::coalesceLoops mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:1720
//   #5 affine::coalescePerfectlyNestedAffineLoops mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:2810
//   #6 LoopCoalescingPass::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopCoalescing.cpp:40
//   #7 LoopCoalescingPass::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopCoalescing.cpp:36

module {
  func.func @main(%arg0: i32) {
    %0 = affine.for %arg1 = 0 to 2 iter_args(%arg2 = %arg0) -> (i32) {
      %1 = affine.for %arg3 = 0 to 2 iter_args(%arg4 = %arg0) -> (i32) {
        affine.yield %arg0 : i32
      }
      affine.yield %1 : i32
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-coalescing))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
