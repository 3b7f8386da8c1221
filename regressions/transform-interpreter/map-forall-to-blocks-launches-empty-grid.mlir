// RUN: loopfuzz repro %s
// OPEN: miscompile: transform-interpreter: empty-launch
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: A forall with an extent of 0 becomes a launch with a grid size of 0.
// WAS OPEN: miscompile: transform-interpreter: rewrites scf.forall; empty-launch
//
// transform-interpreter must keep what this input computes.
//
// @main: after the pass, 'gpu.launch' at line 1 has the grid [2, 0, 1] and the block [1, 1, 1]

module attributes {transform.with_named_sequence} {
  func.func @main() {
    scf.forall (%arg0, %arg1) in (2, 0) {
    } {mapping = [#gpu.block<x>, #gpu.block<y>]}
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.gpu.map_forall_to_blocks %arg0 generate_gpu_launch : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(transform-interpreter)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
