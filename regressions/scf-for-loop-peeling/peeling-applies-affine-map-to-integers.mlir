// RUN: loopfuzz repro %s
// OPEN: invalid-ir: scf-for-loop-peeling: a value has the wrong type for its user
// ON 22: open
// ON 23: open
// ON 24: passes
// SIGNATURES: 2
// CAUSE: peelForLoop computes the split point with affine.apply, even for a loop over an integer type other than index.
// WAS OPEN: invalid-ir: scf-for-loop-peeling: operand #N must be variadic of index but got
//
// scf-for-loop-peeling must leave IR that verifies, prints and parses back.
//
// 'affine.apply' op operand #0 must be variadic of index, but got 'i32'

module {
  func.func @main(%arg0: index, %arg1: i32, %arg2: i32, %arg3: i32) -> index {
    %0 = scf.for %arg4 = %arg3 to %arg1 step %arg2 iter_args(%arg5 = %arg0) -> (index)  : i32 {
      scf.yield %arg0 : index
    }
    return %0 : index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(scf-for-loop-peeling))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
