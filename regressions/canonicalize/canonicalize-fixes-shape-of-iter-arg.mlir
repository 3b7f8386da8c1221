// RUN: loopfuzz repro %s
// OPEN: miscompile: canonicalize: mishandles tensor.empty
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: ForOpTensorCastFolder gives an iter_arg the static sizes of its init, although scf.for lets a carried tensor's sizes change between iterations.
//
// canonicalize must keep what this input computes.
//
// @main: result 0 should be 4, but is 1
//   argument 0: index = 0
//   argument 1: index = 1
//   argument 2: tensor<?x?xindex> = [39, 42, 45, 48, 51, 54, 57, 60, 2, 5, 8, 11, 14, 17, 20, 23]

module {
  func.func @main(%arg0: index, %arg1: index, %arg2: tensor<?x?xindex>) -> index {
    %c1 = arith.constant 1 : index
    %0 = tensor.empty(%arg0, %c1) : tensor<?x?xindex>
    %1 = scf.for %arg3 = %arg0 to %arg1 step %c1 iter_args(%arg4 = %0) -> (tensor<?x?xindex>) {
      scf.yield %arg2 : tensor<?x?xindex>
    }
    %dim = tensor.dim %1, %c1 : tensor<?x?xindex>
    return %dim : index
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(canonicalize)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
