// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-fusion: wrong values; with non-affine accesses
// OPEN: miscompile: affine-loop-fusion: wrong-calls
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: sinkSequentialLoops takes its dependences from affine accesses alone, so it interchanges loops although a memref.load reads what the nest stores.
//
// affine-loop-fusion must keep what this input computes.
//
// @main: argument 0[0] should be -9, but is -10
//   argument 0: memref<2xi32> = [-15, -11]
//   argument 1: i32 = 1
//   argument 2: index = 1

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: i32, %arg2: index) {
    affine.for %arg3 = 0 to 2 {
    }
    affine.for %arg3 = 0 to 2 {
      affine.for %arg4 = 0 to 2 {
        %0 = memref.load %arg0[%arg2] : memref<2xi32>
        %1 = arith.addi %arg1, %0 : i32
        affine.store %1, %arg0[%arg4] : memref<2xi32>
      }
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
