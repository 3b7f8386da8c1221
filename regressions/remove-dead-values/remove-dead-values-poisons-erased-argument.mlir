// RUN: loopfuzz repro %s
// OPEN: crash: SEGV in createPoisonedValues
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: cleanUpDeadVals drops the uses of dead function arguments first, so createPoisonedValues then gets a null operand of a loop that is kept.
// UPSTREAM: https://github.com/llvm/llvm-project/issues/206920
// FIX: https://github.com/llvm/llvm-project/pull/208881 (proposed)
//
// remove-dead-values must transform this input or decline it, and not crash.
//
// SIGSEGV at address (nil)
//   #0 IRObjectWithUseList::use_empty include/mlir/IR/UseDefLists.h:261
//   #1 Value::use_empty include/mlir/IR/Value.h:208
//   #2 createPoisonedValues mlir/lib/Transforms/RemoveDeadValues.cpp:528
//   #3 createPoisonedValues mlir/lib/Transforms/RemoveDeadValues.cpp:527
//   #4 cleanUpDeadVals mlir/lib/Transforms/RemoveDeadValues.cpp:690
//   #5 RemoveDeadValues::runOnOperation mlir/lib/Transforms/RemoveDeadValues.cpp:772

module {
  func.func private @callee0(%arg0: i32, %arg1: index, %arg2: index, %arg3: memref<i32>) {
    %0 = scf.for %arg4 = %arg1 to %arg2 step %arg2 iter_args(%arg5 = %arg0) -> (i32) {
      %1 = affine.load %arg3[] : memref<i32>
      scf.yield %arg0 : i32
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(remove-dead-values)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
