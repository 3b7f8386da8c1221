// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-fusion: wrong stores; with reductions
// OPEN: miscompile: affine-loop-fusion: wrong stores; with carried values
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: fuseLoops narrows a producer's loop to the iterations that the consumer reads, although the loop has iter_args, so the copy computes and stores a partial result.
//
// affine-loop-fusion must keep what this input computes.
//
// @main: argument 1[] should be 16, but is 8
//   argument 0: memref<3xi32> = [1, 2, 3]
//   argument 1: memref<i32> = [21]
//   argument 2: i16 = 4
//   argument 3: i32 = 5

module {
  func.func @main(%arg0: memref<3xi32>, %arg1: memref<i32>, %arg2: i16, %arg3: i32) {
    affine.for %arg4 = 0 to 2 {
      %0 = affine.for %arg5 = 0 to 3 iter_args(%arg6 = %arg2) -> (i16) {
        affine.store %arg3, %arg0[%arg5] : memref<3xi32>
        %2 = arith.addi %arg6, %arg2 : i16
        affine.yield %2 : i16
      }
      %1 = arith.extsi %0 : i16 to i32
      affine.store %1, %arg1[] : memref<i32>
    }
    affine.for %arg4 = 0 to 2 {
      %0 = affine.load %arg0[0] : memref<3xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-loop-fusion))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
