// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-invariant-code-motion: wrong stores; with non-affine accesses
// ON 22: open
// ON 23: open
// ON 24: passes
// SIGNATURES: 2
// CAUSE: isOpLoopInvariant asks hasEffect whether a user of the memref writes it, which is false for an op of unknown effects, so a load is hoisted past a call that stores to it.
//
// affine-loop-invariant-code-motion must keep what this input computes.
//
// @main: argument 0[] should be 4, but is 21
//   argument 0: memref<i32> = [1]
//   argument 1: memref<2x2xi32> = [21, 22, 23, 24]
//   argument 2: i32 = 4

module {
  func.func @callee0(%arg0: memref<2x2xi32>, %arg1: i32) {
    affine.store %arg1, %arg0[0, 0] : memref<2x2xi32>
    return
  }
  func.func @main(%arg0: memref<i32>, %arg1: memref<2x2xi32>, %arg2: i32) {
    affine.for %arg3 = 0 to 2 {
      %0 = affine.load %arg1[0, 0] : memref<2x2xi32>
      func.call @callee0(%arg1, %arg2) : (memref<2x2xi32>, i32) -> ()
      affine.store %0, %arg0[] : memref<i32>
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
