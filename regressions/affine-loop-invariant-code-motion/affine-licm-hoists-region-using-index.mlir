// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-loop-invariant-code-motion: operand #N does not dominate this use
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: isOpLoopInvariant looks inside the regions of affine ops only, so it hoists another effect-free op whose region uses the induction variable.
// UPSTREAM: https://github.com/llvm/llvm-project/issues/216545
// FIX: https://github.com/llvm/llvm-project/pull/216605 (proposed)
//
// affine-loop-invariant-code-motion must leave IR that verifies, prints and parses back.
//
// operand #0 does not dominate this use

module {
  func.func @main(%arg0: index) {
    affine.for %arg1 = 0 to 2 {
      scf.execute_region {
        %0 = arith.cmpi eq, %arg1, %arg0 : index
        scf.yield
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-invariant-code-motion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
