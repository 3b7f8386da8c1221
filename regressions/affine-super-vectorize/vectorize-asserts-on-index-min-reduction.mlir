// RUN: loopfuzz repro %s
// OPEN: crash: cast<Ty>() argument of incompatible type in arith::getIdentityValueAttr
// ON 22: open
// ON 23: open
// ON 24: open as crash: heap-buffer-overflow in MemcmpInterceptorCommon
// SIGNATURES: 2
// CAUSE: createInitialVector asks getIdentityValueAttr for the neutral element of a min or max, which casts the type to IntegerType although it may be index.
//
// affine-super-vectorize must transform this input or decline it, and not crash.
//
// include/llvm/Support/Casting.h:566: Assertion `isa<To>(Val) && "cast<Ty>() argument of incompatible type!"' failed.
//   #0 llvm::cast include/llvm/Support/Casting.h:566
//   #1 arith::getIdentityValueAttr mlir/lib/Dialect/Arith/IR/ArithOps.cpp:0
//   #2 createInitialVector mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1007
//   #3 vectorizeAffineForOp mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1381
//   #4 vectorizeOneOperation mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1547
//   #5 vectorizeLoopNest mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1625
//   #6 vectorizeLoopNest mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1623
//   #7 vectorizeRootMatch mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1670
//   #8 vectorizeLoops mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1769
//   #9 Vectorize::runOnOperation mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1822

module {
  func.func @main(%arg0: index) {
    %0 = affine.for %arg1 = 0 to 2 iter_args(%arg2 = %arg0) -> (index) {
      %1 = arith.minsi %arg0, %arg2 : index
      affine.yield %1 : index
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2 vectorize-reductions=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
