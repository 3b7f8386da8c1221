// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-loop-fusion: wrong values; with semi-affine maps
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: getDependenceComponents drops pairs whose check failed, as it does on semi-affine maps, so sinkSequentialLoops interchanges loops as if those were independent.
// WAS OPEN: miscompile: affine-loop-fusion: moves or rewires ops; with semi-affine maps
//
// affine-loop-fusion must keep what this input computes.
//
// @main: argument 0[0] should be -3, but is -4
//   argument 0: memref<2xi32> = [33, 37]
//   argument 1: i32 = -1
//   argument 2: index = 5
//   argument 3: index = -3

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: i32, %arg2: index, %arg3: index) {
    affine.for %arg4 = 0 to 2 {
    }
    affine.for %arg4 = 0 to 2 {
      affine.for %arg5 = 0 to 2 {
        affine.store %arg1, %arg0[%arg5] : memref<2xi32>
        %0 = affine.load %arg0[symbol(%arg3) ceildiv symbol(%arg2)] : memref<2xi32>
        %1 = arith.addi %arg1, %0 : i32
        affine.store %1, %arg0[symbol(%arg3) ceildiv symbol(%arg2)] : memref<2xi32>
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
