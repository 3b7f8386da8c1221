// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-loop-coalescing: no basis element may be statically non-positive
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: delinearizeInductionVariable builds an affine.delinearize_index from the trip counts, and an empty loop gives it a static basis of 0.
//
// affine-loop-coalescing must leave IR that verifies, prints and parses back.
//
// 'affine.delinearize_index' op no basis element may be statically non-positive

module {
  func.func @main(%arg0: index, %arg1: index, %arg2: index) {
    scf.for %arg3 = %arg0 to %arg2 step %arg1 {
      scf.for %arg4 = %arg0 to %arg0 step %arg1 {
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
