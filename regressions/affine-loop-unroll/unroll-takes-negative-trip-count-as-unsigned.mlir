// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-unroll: mishandles an empty affine.for; with min or max bounds
// OPEN: crash: step has to be a positive integer constant in affine::loopUnrollByFactor
// ON 22: open
// ON 23: open
// ON 24: passes
// SIGNATURES: 2
// CAUSE: getConstantTripCount takes the minimum of the counts as unsigned numbers, so a negative one loses and an empty loop seems to run.
// WAS OPEN: miscompile: affine-loop-unroll: rewrites loops; with min or max bounds
//
// affine-loop-unroll must keep what this input computes.
//
// @main: after the pass, 'affine.store' at line 4 accesses [3] of a memref with sizes [2]
//   argument 0: memref<2xi32> = [1, 2]
//   argument 1: i32 = 3
//   argument 2: index = 4

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: i32, %arg2: index) {
    affine.for %arg3 = 1 to min affine_map<() -> (2, -1)>() {
      affine.store %arg1, %arg0[%arg2 - 1] : memref<2xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-unroll{unroll-factor=-1}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
