// RUN: loopfuzz repro %s
// OPEN: miscompile: flatten-memref: mishandles vector.transfer_read
// OPEN: miscompile: flatten-memref: mishandles vector.extract
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: canBeFlattened accepts a transfer on a memref whose last stride is not 1, and the flat transfer then takes adjacent elements.
//
// flatten-memref must keep what this input computes.
//
// @main: result 0[1] should be 77, but is uninitialised
//   argument 0: index = 5
//   argument 1: memref<8x10xi32, strided<[?, 2], offset: ?>> at offset 2 with strides [20, 2] = [21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, ...]
//   argument 2: i32 = 4

module {
  func.func @main(%arg0: index, %arg1: memref<8x10xi32, strided<[?, 2], offset: ?>>, %arg2: i32) -> vector<3xi32> {
    %0 = vector.transfer_read %arg1[%arg0, %arg0], %arg2 {in_bounds = [true]} : memref<8x10xi32, strided<[?, 2], offset: ?>>, vector<3xi32>
    return %0 : vector<3xi32>
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(flatten-memref))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
