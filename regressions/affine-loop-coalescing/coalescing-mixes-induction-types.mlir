// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-loop-coalescing: a value has the wrong type for its user
// OPEN: crash: incorrect fold result type in affine::makeComposedFoldedAffineApply
// OPEN: invalid-ir: affine-loop-coalescing: failed to verify that type of matches element type of
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: coalesceLoops for scf.for multiplies and delinearizes the bounds of a nest without checking that its loops share one induction type.
// WAS OPEN: invalid-ir: affine-loop-coalescing: requires the same type for all operands and results
// WAS OPEN: invalid-ir: affine-loop-coalescing: operand #N must be variadic of index but got
// WAS OPEN: invalid-ir: affine-loop-coalescing: operand type and result type are cast incompatible
// WAS OPEN: invalid-ir: affine-loop-coalescing: failed to verify that all of {lowerBound upperBound step} have same type
// WAS OPEN: invalid-ir: affine-loop-coalescing: operand #N must be signless-fixed-width-integer-like but got
//
// affine-loop-coalescing must leave IR that verifies, prints and parses back.
//
// 'arith.muli' op requires the same type for all operands and results

module {
  func.func @main(%arg0: i64, %arg1: i64, %arg2: i32) {
    scf.for %arg3 = %arg0 to %arg1 step %arg0  : i64 {
      scf.for %arg4 = %arg2 to %arg2 step %arg2  : i32 {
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
