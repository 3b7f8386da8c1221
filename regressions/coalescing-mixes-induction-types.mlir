// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-loop-coalescing: requires the same type for all operands and results
// OPEN: invalid-ir: affine-loop-coalescing: operand #N must be variadic of index but got
// OPEN: invalid-ir: affine-loop-coalescing: operand type and result type are cast incompatible
// CAUSE: coalesceLoops for scf.for multiplies and delinearizes the bounds of a nest without checking that its loops share one induction type.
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
