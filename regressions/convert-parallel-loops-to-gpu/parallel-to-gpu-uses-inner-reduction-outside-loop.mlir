// RUN: loopfuzz repro %s
// OPEN: invalid-ir: convert-parallel-loops-to-gpu: operand #N does not dominate this use
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: A sequentially mapped inner reduction becomes a gpu.all_reduce inside an scf.for without results, and the outer reduction uses it after that loop.
//
// convert-parallel-loops-to-gpu must leave IR that verifies, prints and parses back.
//
// operand #0 does not dominate this use

module {
  func.func @main(%arg0: memref<i32>, %arg1: i32, %arg2: index, %arg3: index, %arg4: index) {
    %0 = scf.parallel (%arg5) = (%arg2) to (%arg4) step (%arg3) init (%arg1) -> i32 {
      %1 = scf.parallel (%arg6) = (%arg2) to (%arg4) step (%arg3) init (%arg1) -> i32 {
        %2 = affine.load %arg0[] : memref<i32>
        scf.reduce(%2 : i32) {
        ^bb0(%arg7: i32, %arg8: i32):
          scf.reduce.return %arg7 : i32
        }
      } {mapping = [#gpu.loop_dim_map<processor = sequential, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
      scf.reduce(%1 : i32) {
      ^bb0(%arg6: i32, %arg7: i32):
        scf.reduce.return %arg6 : i32
      }
    } {mapping = [#gpu.loop_dim_map<processor = thread_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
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
