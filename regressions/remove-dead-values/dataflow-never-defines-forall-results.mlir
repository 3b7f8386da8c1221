// RUN: loopfuzz repro %s
// OPEN: miscompile: remove-dead-values: mishandles scf.forall; with carried values
// OPEN: miscompile: sccp: mishandles scf.forall; with carried values
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: The dataflow analyses give the results of an scf.forall with shared_outs no state, so sccp and remove-dead-values treat their uses as never reached.
// WAS OPEN: miscompile: remove-dead-values: rewrites scf.forall; with carried values
// WAS OPEN: miscompile: remove-dead-values: rewrites tensor.extract; with carried values
// WAS OPEN: miscompile: sccp: rewrites tensor.extract; with carried values
// WAS OPEN: miscompile: sccp: rewrites tensor.insert; with carried values
// WAS OPEN: miscompile: remove-dead-values: moves or rewires ops; with carried values
// WAS OPEN: miscompile: remove-dead-values: rewrites cf.cond_br; with carried values
//
// remove-dead-values must keep what this input computes.
//
// @main: result 0[0] should be 1, but is poison
//   argument 0: tensor<3xi32> = [1, 2, 3]

module {
  func.func @main(%arg0: tensor<3xi32>) -> tensor<3xi32> {
    %0 = scf.forall (%arg1) in (2) shared_outs(%arg2 = %arg0) -> (tensor<3xi32>) {
      scf.forall.in_parallel {
      }
    }
    return %0 : tensor<3xi32>
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(remove-dead-values)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
