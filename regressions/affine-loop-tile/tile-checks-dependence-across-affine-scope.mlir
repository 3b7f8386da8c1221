// RUN: loopfuzz repro %s
// OPEN: crash: loopDepth <= numCommonLoops + 1 in affine::checkMemrefAccessDependence
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: isTilingValid asks for dependences at the band's depths between accesses inside a gpu.launch, whose common loops are counted only up to that scope.
//
// affine-loop-tile must transform this input or decline it, and not crash.
//
// mlir/lib/Dialect/Affine/Analysis/AffineAnalysis.cpp:653: Assertion `loopDepth <= numCommonLoops + 1' failed.
//   #0 affine::checkMemrefAccessDependence mlir/lib/Dialect/Affine/Analysis/AffineAnalysis.cpp:653
//   #1 affine::isTilingValid mlir/lib/Dialect/Affine/Analysis/LoopAnalysis.cpp:541
//   #2 getTopLevelTileableBands mlir/lib/Dialect/Affine/Transforms/LoopTiling.cpp:71
//   #3 LoopTiling::runOnOperation mlir/lib/Dialect/Affine/Transforms/LoopTiling.cpp:194

module {
  func.func @main(%arg0: memref<i32>, %arg1: index, %arg2: index, %arg3: i32) {
    affine.for %arg4 = 0 to 2 {
      gpu.launch blocks(%arg5, %arg6, %arg7) in (%arg11 = %arg1, %arg12 = %arg2, %arg13 = %arg1) threads(%arg8, %arg9, %arg10) in (%arg14 = %arg1, %arg15 = %arg1, %arg16 = %arg1) {
        affine.store %arg3, %arg0[] : memref<i32>
        gpu.terminator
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
