// RUN: loopfuzz repro %s
// OPEN: crash: SEGV in vectorizeAffineForOp
// ON 22: open
// ON 23: open
// ON 24: open as crash: SEGV in vectorizeLoopNest
// SIGNATURES: 2
// CAUSE: vectorizeAffineForOp does not check the result of vectorizeOperand, which is null for an init that is an induction variable.
//
// affine-super-vectorize must transform this input or decline it, and not crash.
//
// SIGSEGV at address 0x8
//   #0 llvm::detail::PunnedPointer::asInt include/llvm/ADT/PointerIntPair.h:41
//   #1 detail::ValueImpl::getType include/mlir/IR/Value.h:63
//   #2 Value::getType include/mlir/IR/Value.h:105
//   #3 affine::AffineForOp::build mlir/lib/Dialect/Affine/IR/AffineOps.cpp:2203
//   #4 affine::AffineForOp::create include/mlir/Dialect/Affine/IR/AffineOps.cpp.inc:1565
//   #5 vectorizeAffineForOp mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1386
//   #6 vectorizeOneOperation mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1547
//   #7 vectorizeLoopNest mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1625
//   #8 vectorizeLoopNest mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1623
//   #9 vectorizeRootMatch mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1670
//   #10 vectorizeLoops mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1769
//   #11 Vectorize::runOnOperation mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1822

module {
  func.func @main(%arg0: index) {
    affine.for %arg1 = 0 to 2 {
      %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg1) -> (index) {
        affine.yield %arg0 : index
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-super-vectorize{virtual-vector-size=1}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
