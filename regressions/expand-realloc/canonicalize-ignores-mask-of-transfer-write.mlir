// RUN: loopfuzz repro %s
// OPEN: miscompile: canonicalize: mishandles vector.transfer_read
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: foldReadInitWrite replaces a write of a whole tensor that was just read by that tensor, without checking for masks.
// FIX: https://github.com/llvm/llvm-project/pull/192966
//
// expand-realloc must keep what this input computes.
//
// @main: result 0[2] should be 6, but is 40
//   argument 0: vector<3xi1> = [1, 1, 0]
//   argument 1: tensor<3xi32> = [-2, 2, 6]
//   argument 2: i32 = 0
//   argument 3: tensor<3xi32> = [32, 36, 40]

module {
  func.func @main(%arg0: vector<3xi1>, %arg1: tensor<3xi32>, %arg2: i32, %arg3: tensor<3xi32>) -> tensor<3xi32> {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_read %arg3[%c0], %arg2 : tensor<3xi32>, vector<3xi32>
    %1 = vector.transfer_write %0, %arg1[%c0], %arg0 : vector<3xi32>, tensor<3xi32>
    return %1 : tensor<3xi32>
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(expand-realloc))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
