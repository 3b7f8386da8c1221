// RUN: loopfuzz repro %s
// OPEN: miscompile: one-shot-bufferize: mishandles vector.transfer_write
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: The bufferization of vector.transfer_write pairs the vector's dimensions with the tensor's leading ones, so it takes a write of one row for a full overwrite and does not copy the other rows.
//
// one-shot-bufferize must keep what this input computes.
//
// @main: result 0 should be 35, but is uninitialised
//   argument 0: vector<2xi32> = [-17, -11]
//   argument 1: index = 1
//   argument 2: tensor<2x2xi32> = [17, 23, 29, 35]

module {
  func.func @main(%arg0: vector<2xi32>, %arg1: index, %arg2: tensor<2x2xi32>) -> i32 {
    %c0 = arith.constant 0 : index
    %0 = vector.transfer_write %arg0, %arg2[%c0, %c0] : vector<2xi32>, tensor<2x2xi32>
    %extracted = tensor.extract %0[%arg1, %arg1] : tensor<2x2xi32>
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
