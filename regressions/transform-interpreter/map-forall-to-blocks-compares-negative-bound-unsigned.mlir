// RUN: loopfuzz repro %s
// OPEN: miscompile: transform-interpreter: mishandles an empty scf.forall
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: buildPredicates guards the body with an unsigned comparison of the id and the forall's upper bound, so a negative bound lets every block run a loop that is empty.
//
// transform-interpreter must keep what this input computes.
//
// @main: argument 0[] should be 1, but is 3
//   argument 0: memref<i32> = [1]
//   argument 1: i32 = 3

module attributes {transform.with_named_sequence} {
  func.func @main(%arg0: memref<i32>, %arg1: i32) {
    scf.forall (%arg2) in (-1) {
      affine.store %arg1, %arg0[] : memref<i32>
    } {mapping = [#gpu.block<x>]}
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.gpu.map_forall_to_blocks %arg0 generate_gpu_launch grid_dims = [1, 1, 1] : (!transform.any_op) -> !transform.any_op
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
