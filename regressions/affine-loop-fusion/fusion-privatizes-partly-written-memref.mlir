// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-fusion: out-of-bounds
// OPEN: miscompile: affine-loop-fusion: uninitialised memory
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: createPrivateMemRef sizes the buffer by the producer's stores, and canCreatePrivateMemRef does not check that the consumer reads only those elements.
// WAS OPEN: miscompile: affine-loop-fusion: adds ops
// WAS OPEN: miscompile: affine-loop-fusion: rewrites accesses
//
// affine-loop-fusion must keep what this input computes.
//
// @main: after the pass, 'affine.load' at line 7 accesses [0, 1] of a memref with sizes [1, 1]
//   argument 0: memref<2x2xf32> = [1, 2, 3, 4]
//   argument 1: f32 = 3

module {
  func.func @main(%arg0: memref<2x2xf32>, %arg1: f32) {
    affine.for %arg2 = 2 to 4 {
      affine.store %arg1, %arg0[%arg2 - 2, 0] : memref<2x2xf32>
    }
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %arg0[0, %arg2] : memref<2x2xf32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-fusion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
