// RUN: loopfuzz repro %s
// OPEN: crash: flattening unimplemented for semi-affine integer sets
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: The FlatLinearValueConstraints constructor asserts on an integer set that it cannot flatten, and its callers pass it semi-affine conditions unchecked.
// WAS OPEN: crash: flattening unimplemented for semi-affine integer sets in affine::FlatAffineValueConstraints::addAffineIfOpDomain
// WAS OPEN: crash: flattening unimplemented for semi-affine integer sets in affine::simplifyIntegerSet
//
// affine-loop-tile must transform this input or decline it, and not crash.
//
// mlir/lib/Analysis/FlatLinearValueConstraints.cpp:1161: Assertion `false && "flattening unimplemented for semi-affine integer sets"' failed.
//   #0 FlatLinearValueConstraints::FlatLinearValueConstraints mlir/lib/Analysis/FlatLinearValueConstraints.cpp:1161
//   #1 affine::FlatAffineValueConstraints::FlatAffineValueConstraints include/mlir/Dialect/Affine/Analysis/AffineStructures.h:46
//   #2 affine::FlatAffineValueConstraints::addAffineIfOpDomain mlir/lib/Dialect/Affine/Analysis/AffineStructures.cpp:211
//   #3 affine::getIndexSet mlir/lib/Dialect/Affine/Analysis/AffineAnalysis.cpp:270
//   #4 getOpIndexSet mlir/lib/Dialect/Affine/Analysis/AffineAnalysis.cpp:287
//   #5 affine::MemRefAccess::getAccessRelation mlir/lib/Dialect/Affine/Analysis/AffineAnalysis.cpp:461
//   #6 affine::checkMemrefAccessDependence mlir/lib/Dialect/Affine/Analysis/AffineAnalysis.cpp:641
//   #7 affine::isTilingValid mlir/lib/Dialect/Affine/Analysis/LoopAnalysis.cpp:541
//   #8 getTopLevelTileableBands mlir/lib/Dialect/Affine/Transforms/LoopTiling.cpp:71
//   #9 LoopTiling::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopTiling.cpp:194

module {
  func.func @main(%arg0: memref<i32>, %arg1: index, %arg2: i32) {
    affine.for %arg3 = 0 to 2 {
      affine.store %arg2, %arg0[] : memref<i32>
      affine.if affine_set<()[s0] : (0 mod s0 >= 0)>()[%arg1] {
        %0 = affine.load %arg0[] : memref<i32>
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
