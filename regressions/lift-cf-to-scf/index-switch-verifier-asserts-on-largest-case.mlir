// RUN: loopfuzz repro %s
// OPEN: crash: Empty/Tombstone value shouldn't be inserted into map in scf::IndexSwitchOp::verify
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: IndexSwitchOp::verify puts the cases in a DenseSet of int64_t, for which the largest value is a reserved key.
//
// lift-cf-to-scf must transform this input or decline it, and not crash.
//
// While checking the pass's output:
// include/llvm/ADT/DenseMap.h:665: Assertion `!KeyInfoT::isEqual(Val, EmptyKey) && !KeyInfoT::isEqual(Val, TombstoneKey) && "Empty/Tombstone value shouldn't be inserted into map!"' failed.
//   #0 llvm::DenseMapBase::LookupBucketFor include/llvm/ADT/DenseMap.h:663
//   #1 scf::IndexSwitchOp::verify mlir/lib/Dialect/SCF/IR/SCF.cpp:3760
//   #2 Op::verifyInvariants include/mlir/IR/OpDefinition.h:2053
//   #3 RegisteredOperationName::Model::verifyInvariants include/mlir/IR/OperationSupport.h:555
//   #4 OperationName::verifyInvariants include/mlir/IR/OperationSupport.h:314
//   #5 OperationVerifier::verifyOnEntrance mlir/lib/IR/Verifier.cpp:175
//   #6 OperationVerifier::verifyOperation mlir/lib/IR/Verifier.cpp:295
//   #7 OperationVerifier::verifyOpAndDominance mlir/lib/IR/Verifier.cpp:81
//   #8 OperationVerifier::verifyOnExit mlir/lib/IR/Verifier.cpp:225
//   #9 parallelForEach include/mlir/IR/Threading.h:120
//   #10 failableParallelForEach include/mlir/IR/Threading.h:46
//   #11 parallelForEach include/mlir/IR/Threading.h:119

module {
  func.func @main(%arg0: i64) {
    scf.execute_region {
      cf.switch %arg0 : i64, [
        default: ^bb1,
        1: ^bb1,
        2: ^bb1,
        9223372036854775807: ^bb1
      ]
    ^bb1:  // 4 preds: ^bb0, ^bb0, ^bb0, ^bb0
      scf.yield
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(lift-cf-to-scf)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
