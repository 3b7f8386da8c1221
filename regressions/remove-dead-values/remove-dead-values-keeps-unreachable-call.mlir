// RUN: loopfuzz repro %s
// OPEN: crash: SEGV in dropUsesAndEraseResults
// ON 22: open
// ON 23: open
// ON 24: open as crash: SEGV in RemoveDeadValues::runOnOperation
// SIGNATURES: 2
// CAUSE: A call in unreachable code is kept although its operand counts as dead. dropUsesAndEraseResults makes that operand null, and then copies it to rebuild the call.
//
// remove-dead-values must transform this input or decline it, and not crash.
//
// SIGSEGV at address (nil)
//   #0 detail::IROperandBase::insertInto include/mlir/IR/UseDefLists.h:99
//   #1 IROperand::insertIntoCurrent include/mlir/IR/UseDefLists.h:186
//   #2 IROperand::IROperand include/mlir/IR/UseDefLists.h:132
//   #3 OpOperand::OpOperand include/mlir/IR/Value.h:274
//   #4 detail::OperandStorage::OperandStorage mlir/lib/IR/OperationSupport.cpp:239
//   #5 Operation::create mlir/lib/IR/Operation.cpp:140
//   #6 Operation::create mlir/lib/IR/Operation.cpp:75
//   #7 Operation::create mlir/lib/IR/Operation.cpp:58
//   #8 Operation::create mlir/lib/IR/Operation.cpp:36
//   #9 OpBuilder::create mlir/lib/IR/Builders.cpp:458
//   #10 RewriterBase::eraseOpResults mlir/lib/IR/PatternMatch.cpp:266
//   #11 dropUsesAndEraseResults mlir/lib/Transforms/RemoveDeadValues.cpp:214
//   #12 cleanUpDeadVals mlir/lib/Transforms/RemoveDeadValues.cpp:709

module {
  func.func private @callee0(%arg0: memref<2xi32>) -> memref<2xi32> {
    %c0_i32 = arith.constant 0 : i32
    affine.store %c0_i32, %arg0[0] : memref<2xi32>
    return %arg0 : memref<2xi32>
  }
  func.func @main(%arg0: memref<2xi32>) {
    %false = arith.constant false
    %0 = call @callee0(%arg0) : (memref<2xi32>) -> memref<2xi32>
    scf.if %false {
      %1 = func.call @callee0(%0) : (memref<2xi32>) -> memref<2xi32>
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
