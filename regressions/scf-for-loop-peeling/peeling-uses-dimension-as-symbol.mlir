// RUN: loopfuzz repro %s
// OPEN: invalid-ir: scf-for-loop-peeling: dimensional operand cannot be used as a symbol
// ON 22: open
// ON 23: open
// ON 24: passes
// SIGNATURES: 2
// CAUSE: peelForLoop passes the loop's bounds to affine.apply as symbols, although one may be an affine induction variable.
//
// scf-for-loop-peeling must leave IR that verifies, prints and parses back.
//
// dimensional operand cannot be used as a symbol

module {
  func.func @main(%arg0: index, %arg1: memref<f32>, %arg2: index, %arg3: f32) {
    affine.for %arg4 = 0 to 2 {
      scf.for %arg5 = %arg0 to %arg4 step %arg2 {
        affine.store %arg3, %arg1[] : memref<f32>
      }
    }
    return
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
