// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-parallelize: result type cannot match reduction attribute
// ON 22: open
// ON 23: open
// ON 24: passes
// SIGNATURES: 2
// CAUSE: The pass turns arith.maxsi on signless integers into a maxs reduction, for which isResultTypeMatchAtomicRMWKind demands a signed type.
//
// affine-parallelize must leave IR that verifies, prints and parses back.
//
// 'affine.parallel' op result type cannot match reduction attribute

module {
  func.func @main(%arg0: i32) {
    %0 = affine.for %arg1 = 0 to 2 iter_args(%arg2 = %arg0) -> (i32) {
      %1 = arith.maxsi %arg0, %arg2 : i32
      affine.yield %1 : i32
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-parallelize{parallel-reductions=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
