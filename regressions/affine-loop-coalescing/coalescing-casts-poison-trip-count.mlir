// RUN: loopfuzz repro %s
// OPEN: crash: cast<Ty>() argument of incompatible type in getValueOrCreateConstantIntOp
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: With a constant step of 0 the trip count folds to poison, which coalesceLoops for scf.for hands to getValueOrCreateConstantIntOp as an integer, although the loop may never be reached.
//
// affine-loop-coalescing must transform this input or decline it, and not crash.
//
// include/llvm/Support/Casting.h:560: Assertion `isa<To>(Val) && "cast<Ty>() argument of incompatible type!"' failed.
//   #0 llvm::cast include/llvm/Support/Casting.h:560
//   #1 getValueOrCreateConstantIntOp mlir/lib/Dialect/Arith/Utils/Utils.cpp:106
//   #2 coalesceLoops mlir/lib/Dialect/SCF/Utils/Utils.cpp:930
//   #3 RewriterBase::modifyOpInPlace include/mlir/IR/PatternMatch.h:646
//   #4 coalesceLoops mlir/lib/Dialect/SCF/Utils/Utils.cpp:927
//   #5 coalesceLoops mlir/lib/Dialect/SCF/Utils/Utils.cpp:991
//   #6 coalescePerfectlyNestedSCFForLoops mlir/lib/Dialect/SCF/Utils/Utils.cpp:1057
//   #7 LoopCoalescingPass::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopCoalescing.cpp:38
//   #8 LoopCoalescingPass::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopCoalescing.cpp:36

module {
  func.func @main(%arg0: index, %arg1: index) {
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    scf.for %arg2 = %arg0 to %arg1 step %c2 {
      scf.for %arg3 = %c0 to %c2 step %c0 {
      }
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
