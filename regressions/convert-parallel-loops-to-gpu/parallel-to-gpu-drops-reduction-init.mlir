// RUN: loopfuzz repro %s
// OPEN: miscompile: convert-parallel-loops-to-gpu: mishandles scf.parallel; with carried values
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: scf.reduce becomes a gpu.all_reduce of the threads' values alone; the loop's initial value is never combined.
// WAS OPEN: miscompile: convert-parallel-loops-to-gpu: rewrites scf.parallel; with carried values
//
// convert-parallel-loops-to-gpu must keep what this input computes.
//
// @main: argument 0[] should be 5, but is 1
//   argument 0: memref<f32> = [1]
//   argument 1: memref<f32> = [21]
//   argument 2: f32 = 4
//   argument 3: index = 5
//   argument 4: index = 3
//   argument 5: index = 4

module {
  func.func @main(%arg0: memref<f32>, %arg1: memref<f32>, %arg2: f32, %arg3: index, %arg4: index, %arg5: index) {
    scf.parallel (%arg6) = (%arg5) to (%arg3) step (%arg4) {
      %0 = scf.parallel (%arg7) = (%arg4) to (%arg3) step (%arg5) init (%arg2) -> f32 {
        %1 = affine.load %arg0[] : memref<f32>
        scf.reduce(%1 : f32) {
        ^bb0(%arg8: f32, %arg9: f32):
          %2 = arith.addf %arg8, %arg9 : f32
          scf.reduce.return %2 : f32
        }
      } {mapping = [#gpu.loop_dim_map<processor = thread_z, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
      affine.store %0, %arg0[] : memref<f32>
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
