// RUN: loopfuzz repro %s
// OPEN: crash: unroll factor should be positive in affine::loopUnrollByFactor
// OPEN: crash: FPE in affine::loopUnrollByFactor
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: loopUnrollUpToFactor passes a trip count of 0 to loopUnrollByFactor as the factor.
// UPSTREAM: https://github.com/llvm/llvm-project/issues/220458
//
// affine-loop-unroll must transform this input or decline it, and not crash.
//
// mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:999: Assertion `unrollFactor > 0 && "unroll factor should be positive"' failed.
//   #0 affine::loopUnrollByFactor mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:999
//   #1 affine::loopUnrollUpToFactor mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:0
//   #2 LoopUnroll::runOnAffineForOp mlir/lib/Dialect/Affine/Transforms/LoopUnroll.cpp:140
//   #3 LoopUnroll::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopUnroll.cpp:121

module {
  func.func @main() {
    affine.for %arg0 = 2 to 2 {
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-unroll{unroll-up-to-factor=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
