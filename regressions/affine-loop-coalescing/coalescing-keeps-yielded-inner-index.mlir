// RUN: loopfuzz repro %s
// OPEN: crash: heap-use-after-free in coalesceLoops
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: coalesceLoops for scf.for saves the yielded values and remaps only iter_args, so a yielded induction variable dangles once the inner body is inlined.
//
// affine-loop-coalescing must transform this input or decline it, and not crash.
//
// AddressSanitizer: heap-use-after-free
//   #0 detail::IROperandBase::insertInto include/mlir/IR/UseDefLists.h:99
//   #1 IROperand::insertIntoCurrent include/mlir/IR/UseDefLists.h:186
//   #2 IROperand::set include/mlir/IR/UseDefLists.h:168
//   #3 RewriterBase::replaceAllUsesWith include/mlir/IR/PatternMatch.h:655
//   #4 RewriterBase::modifyOpInPlace include/mlir/IR/PatternMatch.h:646
//   #5 RewriterBase::replaceAllUsesWith include/mlir/IR/PatternMatch.h:655
//   #6 RewriterBase::replaceAllUsesWith include/mlir/IR/PatternMatch.h:667
//   #7 RewriterBase::replaceAllOpUsesWith mlir/lib/IR/PatternMatch.cpp:113
//   #8 RewriterBase::replaceOp mlir/lib/IR/PatternMatch.cpp:132
//   #9 coalesceLoops mlir/lib/Dialect/SCF/Utils/Utils.cpp:981
//   #10 coalesceLoops mlir/lib/Dialect/SCF/Utils/Utils.cpp:991
//   #11 coalescePerfectlyNestedSCFForLoops mlir/lib/Dialect/SCF/Utils/Utils.cpp:1057
//   #12 LoopCoalescingPass::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopCoalescing.cpp:38

module {
  func.func @main(%arg0: i32, %arg1: index, %arg2: index) {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0:3 = scf.for %arg3 = %c0 to %arg2 step %c1 iter_args(%arg4 = %arg1, %arg5 = %arg1, %arg6 = %arg0) -> (index, index, i32) {
      %1:3 = scf.for %arg7 = %c0 to %arg1 step %c1 iter_args(%arg8 = %arg4, %arg9 = %arg5, %arg10 = %arg6) -> (index, index, i32) {
        scf.yield %arg1, %arg7, %arg0 : index, index, i32
      }
      scf.yield %1#0, %1#1, %1#2 : index, index, i32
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
