// RUN: loopfuzz repro %s
// OPEN: invalid-ir: transform-interpreter: dimensional operand cannot be used as a symbol
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: rewriteOneForallCommonImpl replaces an scf.forall index with a valid affine value. An affine.apply of that and an affine loop's index becomes a dimension, which its user may no longer take as a symbol.
//
// transform-interpreter must leave IR that verifies, prints and parses back.
//
// dimensional operand cannot be used as a symbol

module attributes {transform.with_named_sequence} {
  func.func @main(%arg0: index) {
    gpu.launch blocks(%arg1, %arg2, %arg3) in (%arg7 = %arg0, %arg8 = %arg0, %arg9 = %arg0) threads(%arg4, %arg5, %arg6) in (%arg10 = %arg0, %arg11 = %arg0, %arg12 = %arg0) module(@kernels0) {
      scf.forall (%arg13, %arg14) in (2, 1) {
        affine.parallel (%arg15) = (0) to (2) {
          %0 = affine.apply affine_map<(d0) -> (d0)>(%arg15)
          %1 = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%0, %arg14)
          %2 = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%arg0)[%1]
        }
      } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
      gpu.terminator
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
    %0 = transform.structured.match ops{["gpu.launch"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.gpu.map_nested_forall_to_threads %0 block_dims = [2, 1, 1] warp_size = 1 : (!transform.any_op) -> !transform.any_op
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
