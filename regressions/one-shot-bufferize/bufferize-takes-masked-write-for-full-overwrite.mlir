// RUN: loopfuzz repro %s
// OPEN: miscompile: one-shot-bufferize: mishandles vector.transfer_write
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: The bufferization of vector.transfer_write asks isMasked, which is about an enclosing vector.mask, so it takes a write with a mask operand for a full overwrite and does not copy the tensor.
//
// one-shot-bufferize must keep what this input computes.
//
// @main: result 0 should be 15, but is uninitialised
//   argument 0: vector<1xi32> = [-19]
//   argument 1: index = 0
//   argument 2: tensor<1xi32> = [15]
//   argument 3: vector<1xi1> = [0]

module {
  func.func @main(%arg0: vector<1xi32>, %arg1: index, %arg2: tensor<1xi32>, %arg3: vector<1xi1>) -> i32 {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %arg0, %arg2[%c0], %arg3 : vector<1xi32>, tensor<1xi32>
    %extracted = tensor.extract %0[%arg1] : tensor<1xi32>
    return %extracted : i32
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(one-shot-bufferize)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
