// RUN: loopfuzz repro %s
// OPEN: invalid-ir: convert-parallel-loops-to-gpu: dimensional operand cannot be used as a symbol
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: processParallelLoop replaces an scf.parallel index with a valid affine value. An affine.apply of that and an affine.for index becomes a dimension, which its user may no longer take as a symbol.
//
// convert-parallel-loops-to-gpu must leave IR that verifies, prints and parses back.
//
// dimensional operand cannot be used as a symbol

module {
  func.func @main(%arg0: index) {
    scf.parallel (%arg1) = (%arg0) to (%arg0) step (%arg0) {
      affine.for %arg2 = 0 to 2 {
        %0 = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%arg1, %arg2)
        %1 = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%0, %arg0]
      }
      scf.reduce 
    } {mapping = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(convert-parallel-loops-to-gpu))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
