// RUN: loopfuzz repro %s
// OPEN: crash: map must have a single constant result in affine::FlatAffineValueConstraints::addAffineParallelOpDomain
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: addAffineParallelOpDomain takes the single result of any constant bound, but a min or max of constants has several.
//
// affine-loop-tile must transform this input or decline it, and not crash.
//
// mlir/lib/IR/AffineMap.cpp:378: Assertion `isSingleConstant() && "map must have a single constant result"' failed.
//   #0 AffineMap::getSingleConstantResult mlir/lib/IR/AffineMap.cpp:378
//   #1 affine::FlatAffineValueConstraints::addAffineParallelOpDomain mlir/lib/Dialect/Affine/Analysis/AffineStructures.cpp:144
//   #2 affine::getIndexSet mlir/lib/Dialect/Affine/Analysis/AffineAnalysis.cpp:272
//   #3 getOpIndexSet mlir/lib/Dialect/Affine/Analysis/AffineAnalysis.cpp:287
//   #4 affine::MemRefAccess::getAccessRelation mlir/lib/Dialect/Affine/Analysis/AffineAnalysis.cpp:461
//   #5 affine::checkMemrefAccessDependence mlir/lib/Dialect/Affine/Analysis/AffineAnalysis.cpp:639
//   #6 affine::isTilingValid mlir/lib/Dialect/Affine/Analysis/LoopAnalysis.cpp:541
//   #7 getTopLevelTileableBands mlir/lib/Dialect/Affine/Transforms/LoopTiling.cpp:71
//   #8 LoopTiling::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopTiling.cpp:194

module {
  func.func @main(%arg0: memref<i32>, %arg1: i32) {
    affine.for %arg2 = 0 to 2 {
      affine.parallel (%arg3) = (0) to (min(0, 2)) {
        affine.store %arg1, %arg0[] : memref<i32>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-tile))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
