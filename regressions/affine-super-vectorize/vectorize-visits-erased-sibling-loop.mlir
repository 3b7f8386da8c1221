// RUN: loopfuzz repro %s
// OPEN: crash: heap-use-after-free in getMatchedAffineLoopsRec
// ON 22: open
// ON 23: open
// ON 24: open as crash: double-free in vectorizeLoopNest
// SIGNATURES: 2
// CAUSE: computeIntersectionBuckets puts an outer loop only in the first bucket that it encloses, so vectorizing it erases loops that other buckets still hold.
//
// affine-super-vectorize must transform this input or decline it, and not crash.
//
// AddressSanitizer: heap-use-after-free
//   #0 Operation::getName include/mlir/IR/Operation.h:119
//   #1 Operation::getRegisteredInfo include/mlir/IR/Operation.h:124
//   #2 Op::classof include/mlir/IR/OpDefinition.h:1698
//   #3 getMatchedAffineLoopsRec mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1575
//   #4 getMatchedAffineLoops mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1589
//   #5 vectorizeRootMatch mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1669
//   #6 vectorizeLoops mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1769
//   #7 Vectorize::runOnOperation mlir/lib/Dialect/Affine/Transforms/SuperVectorize.cpp:1822

module {
  func.func @main() {
    affine.for %arg0 = 0 to 2 {
      affine.for %arg1 = 0 to 2 {
        %0 = arith.index_cast %arg1 : index to i32
      }
      affine.for %arg1 = 0 to 2 {
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
