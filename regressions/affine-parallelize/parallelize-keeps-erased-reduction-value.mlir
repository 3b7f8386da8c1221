// RUN: loopfuzz repro %s
// OPEN: crash: heap-use-after-free in affine::affineParallelize
// ON 22: open
// ON 23: open
// ON 24: open as crash: SEGV in affine::affineParallelize
// SIGNATURES: 2
// CAUSE: AffineParallelize collects all reductions first, so a reduced value that is an earlier loop's result dangles once that loop has been replaced.
//
// affine-parallelize must transform this input or decline it, and not crash.
//
// AddressSanitizer: heap-use-after-free
//   #0 llvm::detail::PunnedPointer::asInt include/llvm/ADT/PointerIntPair.h:41
//   #1 detail::ValueImpl::getType include/mlir/IR/Value.h:63
//   #2 Value::getType include/mlir/IR/Value.h:105
//   #3 TypeRange::dereference_iterator mlir/lib/IR/TypeRange.cpp:52
//   #4 OperationState::addTypes include/mlir/IR/OperationSupport.h:1071
//   #5 affine::AffineParallelOp::build mlir/lib/Dialect/Affine/IR/AffineOps.cpp:4083
//   #6 affine::AffineParallelOp::create include/mlir/Dialect/Affine/IR/AffineOps.cpp.inc:4631
//   #7 affine::affineParallelize mlir/lib/Dialect/Affine/Utils/Utils.cpp:372
//   #8 AffineParallelize::runOnOperation mlir/lib/Dialect/Affine/Transforms/AffineParallelize.cpp:83

module {
  func.func @main(%arg0: i32) {
    %0 = affine.for %arg1 = 0 to 2 iter_args(%arg2 = %arg0) -> (i32) {
      %2 = arith.addi %arg2, %arg0 : i32
      affine.yield %2 : i32
    }
    %1 = affine.for %arg1 = 0 to 2 iter_args(%arg2 = %arg0) -> (i32) {
      %2 = arith.addi %arg2, %0 : i32
      affine.yield %2 : i32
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
