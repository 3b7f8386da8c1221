// RUN: loopfuzz repro %s
// OPEN: miscompile: convert-parallel-loops-to-gpu: race
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: A store after a nested loop that is mapped to threads is cloned without predication, so every thread performs it.
// WAS OPEN: miscompile: convert-parallel-loops-to-gpu: rewrites scf.parallel; race
//
// convert-parallel-loops-to-gpu must keep what this input computes.
//
// @main: after the pass, 'affine.store' at line 8 writes element 0 while 'affine.store' at line 8 writes it in another iteration or thread of 'gpu.launch' at line 4
//   argument 0: memref<i32> = [1]
//   argument 1: i32 = 3
//   argument 2: index = 4
//   argument 3: index = 5
//   argument 4: index = 3

module {
  func.func @main(%arg0: memref<i32>, %arg1: i32, %arg2: index, %arg3: index, %arg4: index) {
    %c0 = arith.constant 0 : index
    scf.parallel (%arg5) = (%arg2) to (%arg3) step (%arg4) {
      scf.parallel (%arg6) = (%c0) to (%arg2) step (%arg4) {
        scf.reduce 
      } {mapping = [#gpu.loop_dim_map<processor = thread_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
      affine.store %arg1, %arg0[] : memref<i32>
      scf.reduce 
    } {mapping = [#gpu.loop_dim_map<processor = sequential, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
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
