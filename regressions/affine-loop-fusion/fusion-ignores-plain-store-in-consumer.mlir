// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-fusion: wrong stores; with non-affine accesses
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: The producer's store is repeated in each iteration of the consumer, and undoes the consumer's memref.store to that element.
// WAS OPEN: miscompile: affine-loop-fusion: adds ops; with non-affine accesses
//
// affine-loop-fusion must keep what this input computes.
//
// @main: argument 0[] should be -3, but is -1
//   argument 0: memref<i32> = [21]
//   argument 1: i32 = -3
//   argument 2: i32 = -1
//   argument 3: memref<2xi32> = [11, 15]
//   argument 4: index = 0

module {
  func.func @main(%arg0: memref<i32>, %arg1: i32, %arg2: i32, %arg3: memref<2xi32>, %arg4: index) {
    affine.for %arg5 = 0 to 2 {
      affine.store %arg2, %arg3[%arg5] : memref<2xi32>
    }
    affine.for %arg5 = 0 to 2 {
      %0 = affine.load %arg3[0] : memref<2xi32>
      memref.store %arg1, %arg3[%arg4] : memref<2xi32>
      affine.store %0, %arg0[] : memref<i32>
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
