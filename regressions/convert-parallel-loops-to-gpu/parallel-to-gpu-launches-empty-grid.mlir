// RUN: loopfuzz repro %s
// OPEN: miscompile: convert-parallel-loops-to-gpu: empty-launch
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: The launch takes a mapped loop's trip count as its size, with no guard for a loop that does not run.
// WAS OPEN: miscompile: convert-parallel-loops-to-gpu: rewrites scf.parallel; empty-launch
//
// convert-parallel-loops-to-gpu must keep what this input computes.
//
// @main: after the pass, 'gpu.launch' at line 3 has the grid [0, 1, 1] and the block [1, 1, 1]
//   argument 0: index = 5
//   argument 1: index = 3
//   argument 2: index = 4

module {
  func.func @main(%arg0: index, %arg1: index, %arg2: index) {
    scf.parallel (%arg3) = (%arg0) to (%arg1) step (%arg2) {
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
