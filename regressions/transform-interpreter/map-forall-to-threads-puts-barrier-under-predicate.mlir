// RUN: loopfuzz repro %s
// OPEN: miscompile: transform-interpreter: divergent-barrier
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: mapOneForallToThreadsImpl puts a gpu.barrier after a nested forall too, where the predicate of the outer one keeps some threads of the block from reaching it.
//
// transform-interpreter must keep what this input computes.
//
// @main: after the pass, 'gpu.launch' at line 1 has threads that miss 'gpu.barrier' at line 5

module attributes {transform.with_named_sequence} {
  func.func @main() {
    scf.forall (%arg0) in (2) {
      scf.forall (%arg1) in (2) {
        scf.forall (%arg2) in (2) {
        } {mapping = [#gpu.lane<linear_dim_0>]}
      } {mapping = [#gpu.warp<x>]}
    } {mapping = [#gpu.block<x>]}
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.gpu.map_forall_to_blocks %arg0 generate_gpu_launch grid_dims = [2, 1, 1] : (!transform.any_op) -> !transform.any_op
    %1 = transform.gpu.map_nested_forall_to_threads %0 block_dims = [96, 1, 1] : (!transform.any_op) -> !transform.any_op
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
