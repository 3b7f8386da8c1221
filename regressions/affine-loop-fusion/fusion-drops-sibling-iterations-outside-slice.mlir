// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-fusion: wrong stores; with mod or division
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: With maximal, fuseWithSiblingNodes erases the sibling nest without checking that the slice covers all its iterations, so the stores outside the slice are lost.
//
// affine-loop-fusion must keep what this input computes.
//
// @main: result 0[0, 0] should be 3, but is uninitialised
//   argument 0: memref<8xi32> = [1, 2, 3, 4, 5, 6, 7, 8]
//   argument 1: i32 = 3

module {
  func.func @main(%arg0: memref<8xi32>, %arg1: i32) -> memref<2x4xi32> {
    %alloc = memref.alloc() : memref<2x4xi32>
    affine.for %arg2 = 0 to 2 {
      affine.for %arg3 = 0 to 4 {
        %0 = affine.load %arg0[%arg3 floordiv 2] : memref<8xi32>
        affine.store %arg1, %alloc[%arg2, %arg3] : memref<2x4xi32>
      }
    }
    affine.for %arg2 = 0 to 2 {
      affine.for %arg3 = 1 to 3 {
        %0 = affine.load %arg0[%arg3] : memref<8xi32>
      }
    }
    return %alloc : memref<2x4xi32>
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
