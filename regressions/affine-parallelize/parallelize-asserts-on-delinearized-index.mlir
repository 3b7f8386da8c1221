// RUN: loopfuzz repro %s
// OPEN: crash: Spaces should be compatible in affine::MemRefAccess::getAccessRelation
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: MemRefAccess::getAccessRelation assumes that each dimension of an access is an enclosing induction variable; a delinearize result makes the spaces differ.
//
// affine-parallelize must transform this input or decline it, and not crash.
//
// mlir/lib/Analysis/Presburger/Utils.cpp:292: Assertion `relA.getSpace().isCompatible(relB.getSpace()) && "Spaces should be compatible."' failed.
//   #0 presburger::mergeLocalVars mlir/lib/Analysis/Presburger/Utils.cpp:291
//   #1 presburger::IntegerRelation::mergeLocalVars mlir/lib/Analysis/Presburger/IntegerRelation.cpp:1397
//   #2 affine::MemRefAccess::getAccessRelation mlir/lib/Dialect/Affine/Analysis/AffineAnalysis.cpp:497
//   #3 affine::checkMemrefAccessDependence mlir/lib/Dialect/Affine/Analysis/AffineAnalysis.cpp:639
//   #4 affine::isLoopMemoryParallel mlir/lib/Dialect/Affine/Analysis/AffineAnalysis.cpp:177
//   #5 affine::isLoopParallel mlir/lib/Dialect/Affine/Analysis/AffineAnalysis.cpp:118
//   #6 AffineParallelize::runOnOperation mlir/lib/Dialect/Affine/Transforms/AffineParallelize.cpp:68
//   #7 AffineParallelize::runOnOperation mlir/lib/Dialect/Affine/Transforms/AffineParallelize.cpp:66

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: i32) {
    affine.for %arg2 = 0 to 2 {
      %0:2 = affine.delinearize_index %arg2 into (1) : index, index
      affine.store %arg1, %arg0[%0#1] : memref<2xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-parallelize))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
