// RUN: loopfuzz repro %s
// OPEN: crash: variable expected for the IV value in affine::FlatAffineValueConstraints::addAffineParallelOpDomain
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: MemRefRegion::compute adds only the induction variables that the access uses, but addAffineParallelOpDomain asserts that all of the affine.parallel's are present.
//
// affine-data-copy-generate must transform this input or decline it, and not crash.
//
// mlir/lib/Dialect/Affine/Analysis/AffineStructures.cpp:131: Assertion `false && "variable expected for the IV value"' failed.
//   #0 affine::FlatAffineValueConstraints::addAffineParallelOpDomain mlir/lib/Dialect/Affine/Analysis/AffineStructures.cpp:131
//   #1 affine::MemRefRegion::compute mlir/lib/Dialect/Affine/Analysis/Utils.cpp:1325
//   #2 affine::affineDataCopyGenerate mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:2370
//   #3 Block::walk include/mlir/IR/Block.h:376
//   #4 affine::affineDataCopyGenerate mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:2342
//   #5 AffineDataCopyGeneration::runOnBlock mlir/lib/Dialect/Affine/Transforms/AffineDataCopyGeneration.cpp:196
//   #6 AffineDataCopyGeneration::runOnOperation mlir/lib/Dialect/Affine/Transforms/AffineDataCopyGeneration.cpp:215

module {
  func.func @main(%arg0: memref<i64>, %arg1: memref<2xi64>, %arg2: i64) {
    affine.store %arg2, %arg0[] : memref<i64>
    affine.parallel (%arg3, %arg4) = (0, 0) to (2, 2) step (1, 5) {
      affine.store %arg2, %arg1[%arg3] : memref<2xi64>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-data-copy-generate))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
