// RUN: loopfuzz repro %s
// OPEN: miscompile: remove-dead-values: mishandles memref.extract_strided_metadata
// OPEN: miscompile: int-range-optimizations: mishandles memref.extract_strided_metadata
// OPEN: miscompile: sccp: mishandles memref.extract_strided_metadata
// OPEN: miscompile: remove-dead-values: mishandles cf.cond_br
// OPEN: miscompile: inline: mishandles memref.extract_strided_metadata
// OPEN: miscompile: remove-dead-values: mishandles func.call
// OPEN: miscompile: remove-dead-values: uninitialised memory; with aliases
// OPEN: miscompile: sccp: endless; with aliases
// OPEN: miscompile: sccp: mishandles scf.if
// OPEN: miscompile: remove-dead-values: mishandles memref.dim
// OPEN: crash: SEGV in WhileConditionTruth::matchAndRewrite
// OPEN: miscompile: remove-dead-values: mishandles memref.expand_shape
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: Constant propagation calls ExtractStridedMetadataOp::fold, which rewires uses to new constants. The analysis never visits those, and takes what follows for dead.
// WAS OPEN: miscompile: remove-dead-values: rewrites memref.extract_strided_metadata
// WAS OPEN: miscompile: remove-dead-values: rewrites func.call; with aliases
// WAS OPEN: miscompile: remove-dead-values: rewrites memref.extract_strided_metadata; with aliases
// WAS OPEN: miscompile: remove-dead-values: rewrites memref.extract_strided_metadata; with carried values
// WAS OPEN: miscompile: remove-dead-values: rewrites memref.extract_strided_metadata; with conditionals
// WAS OPEN: miscompile: remove-dead-values: rewrites memref.extract_strided_metadata; with mod or division
// WAS OPEN: miscompile: sccp: moves or rewires ops; with aliases
// WAS OPEN: miscompile: sccp: rewrites loops; with aliases
// WAS OPEN: miscompile: remove-dead-values: rewrites cf.cond_br; with aliases
// WAS OPEN: miscompile: remove-dead-values: rewrites memref.extract_strided_metadata; with branches
// WAS OPEN: miscompile: remove-dead-values: rewrites memref.extract_strided_metadata; with parallel loops
//
// remove-dead-values must keep what this input computes.
//
// @main: result 0 should be 5, but is poison
//   argument 0: f32 = 5
//   argument 1: memref<2x2xf32> = [21, 22, 23, 24]

module {
  func.func @main(%arg0: f32, %arg1: memref<2x2xf32>) -> f32 {
    %0:2 = scf.execute_region -> (f32, index) {
      %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg1 : memref<2x2xf32> -> memref<f32>, index, index, index, index, index
      scf.yield %arg0, %offset : f32, index
    }
    return %0#0 : f32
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
