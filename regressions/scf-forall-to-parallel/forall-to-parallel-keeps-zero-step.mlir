// RUN: loopfuzz repro %s
// OPEN: invalid-ir: scf-forall-to-parallel: constant step operand must be positive
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: forallToParallelLoop passes the steps on as they are. The verifier of scf.forall accepts a constant step of 0, and that of scf.parallel does not.
//
// scf-forall-to-parallel must leave IR that verifies, prints and parses back.
//
// 'scf.parallel' op constant step operand must be positive

module {
  func.func @main(%arg0: index) {
    %c0 = arith.constant 0 : index
    scf.forall (%arg1, %arg2) = (0, 0) to (2, 2) step (%arg0, %c0) {
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-forall-to-parallel))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
