// RUN: loopfuzz repro %s
// OPEN: crash: remove-dead-values leaves IR that crashes the verifier
// OPEN: crash: dyn_cast on a non-existent value in visitUsedValuesDefinedAbove
// OPEN: miscompile: remove-dead-values: mishandles scf.parallel; with carried values
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: LivenessAnalysis::visitBranchOperand does not revisit scf.reduce when the loop's result becomes live later, so the reduced value counts as dead and becomes null or poison.
//
// remove-dead-values must transform this input or decline it, and not crash.
//
// While checking the pass's output:
// SIGSEGV at address 0x8
//   #0 llvm::detail::PunnedPointer::asInt include/llvm/ADT/PointerIntPair.h:41
//   #1 detail::ValueImpl::getType include/mlir/IR/Value.h:63
//   #2 Value::getType include/mlir/IR/Value.h:105
//   #3 scf::ParallelOp::verify mlir/lib/Dialect/SCF/IR/SCF.cpp:2847
//   #4 Op::verifyInvariants include/mlir/IR/OpDefinition.h:2053
//   #5 RegisteredOperationName::Model::verifyInvariants include/mlir/IR/OperationSupport.h:555
//   #6 OperationName::verifyInvariants include/mlir/IR/OperationSupport.h:314
//   #7 OperationVerifier::verifyOnEntrance mlir/lib/IR/Verifier.cpp:175
//   #8 OperationVerifier::verifyOperation mlir/lib/IR/Verifier.cpp:295
//   #9 OperationVerifier::verifyOpAndDominance mlir/lib/IR/Verifier.cpp:81
//   #10 OperationVerifier::verifyOnExit mlir/lib/IR/Verifier.cpp:225
//   #11 parallelForEach include/mlir/IR/Threading.h:120

module {
  func.func @main(%arg0: memref<i8>, %arg1: index, %arg2: i32, %arg3: index, %arg4: index, %arg5: i8, %arg6: i1) {
    %0 = scf.while (%arg7 = %arg1) : (index) -> index {
      %1 = scf.parallel (%arg8) = (%arg1) to (%arg3) step (%arg4) init (%arg2) -> i32 {
        %3 = arith.extsi %arg5 : i8 to i32
        scf.reduce(%3 : i32) {
        ^bb0(%arg9: i32, %arg10: i32):
          scf.reduce.return %arg2 : i32
        }
      }
      %2 = arith.trunci %1 : i32 to i8
      affine.store %2, %arg0[] : memref<i8>
      scf.condition(%arg6) %arg1 : index
    } do {
    ^bb0(%arg7: index):
      scf.yield %arg1 : index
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
