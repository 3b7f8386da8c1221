// RUN: loopfuzz repro %s
// OPEN: invalid-ir: affine-loop-fusion: expected lower bound map to have at least one result
// ON 22: passes
// ON 23: open as crash: bound map has at least one result in affine::AffineForOp::setLowerBound
// ON 24: open
// SIGNATURES: 2
// CAUSE: getSliceBounds leaves a map without results for a bound that depends on another loop of the slice and has no constant limit. Since isSliceValid accepts symbols, fuseLoops gives that map to the loop.
//
// affine-loop-fusion must leave IR that verifies, prints and parses back.
// Found on MLIR 24.0.0, without its assertions or coverage.
//
// 'affine.for' op expected lower bound map to have at least one result

module {
  func.func @main(%arg0: index, %arg1: i32, %arg2: memref<2x2xi32>) {
    affine.for %arg3 = %arg0 to 2 {
      affine.for %arg4 = affine_map<(d0) -> (d0)>(%arg3) to 2 {
        affine.store %arg1, %arg2[%arg3, %arg4] : memref<2x2xi32>
      }
    }
    affine.for %arg3 = %arg0 to 2 {
      affine.for %arg4 = %arg0 to 2 {
        %0 = affine.load %arg2[%arg3, %arg4] : memref<2x2xi32>
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-fusion{maximal=true}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
