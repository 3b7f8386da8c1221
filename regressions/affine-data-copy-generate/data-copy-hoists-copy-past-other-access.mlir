// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-data-copy-generate: wrong stores
// OPEN: miscompile: affine-data-copy-generate: wrong stores; with steps
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: findHighestBlockForPlacement moves copies out of every loop whose index the region does not use, even if that loop accesses the same elements elsewhere.
// WAS OPEN: miscompile: affine-data-copy-generate: rewrites accesses
//
// affine-data-copy-generate must keep what this input computes.
//
// @main: argument 1[] should be 0, but is -2147483647
//   argument 0: memref<4xi32> = [-7, -3, 1, 5]
//   argument 1: memref<i32> = [10]
//   argument 2: i32 = -2147483648
//   argument 3: index = -4

module {
  func.func @main(%arg0: memref<4xi32>, %arg1: memref<i32>, %arg2: i32, %arg3: index) {
    affine.for %arg4 = 0 to 2 {
      affine.for %arg5 = 0 to 2 {
        affine.store %arg2, %arg0[2] : memref<4xi32>
      }
      %0 = affine.load %arg0[%arg3 + 6] : memref<4xi32>
      %1 = arith.addi %arg2, %0 : i32
      affine.store %1, %arg1[] : memref<i32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-data-copy-generate{fast-mem-capacity=0}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
