// RUN: loopfuzz repro %s
// OPEN: miscompile: flatten-memref: mishandles vector.transfer_write
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: replaceOp builds the flat transfer_read or transfer_write without the mask of the old one.
// FIX: https://github.com/llvm/llvm-project/pull/198625 (probably)
//
// flatten-memref must keep what this input computes.
//
// @main: argument 0[0, 0] should be 5, but is 22
//   argument 0: memref<2x2xi32> = [5, 8, 11, 14]
//   argument 1: vector<2xi32> = [22, 25]
//   argument 2: vector<2xi1> = [0, 0]
//   argument 3: index = 0

module {
  func.func @main(%arg0: memref<2x2xi32>, %arg1: vector<2xi32>, %arg2: vector<2xi1>, %arg3: index) {
    vector.transfer_write %arg1, %arg0[%arg3, %arg3], %arg2 {in_bounds = [true]} : vector<2xi32>, memref<2x2xi32>
    return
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
