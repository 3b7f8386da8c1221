// RUN: loopfuzz repro %s
// OPEN: miscompile: affine-parallelize: race
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: isLoopMemoryParallel takes its depth from all enclosing loops, but the dependence check counts them only up to a gpu.launch, so it finds no dependence at that depth.
//
// affine-parallelize must keep what this input computes.
//
// @main: after the pass, 'affine.store' at line 6 writes element 0 while 'affine.store' at line 6 writes it in another iteration or thread of 'affine.parallel' at line 5
//   argument 0: memref<i32> = [9]
//   argument 1: index = 1
//   argument 2: i32 = 1
//   argument 3: index = 1
//   argument 4: index = 1

module {
  func.func @main(%arg0: memref<i32>, %arg1: index, %arg2: i32, %arg3: index, %arg4: index) {
    affine.for %arg5 = 0 to 2 {
      gpu.launch blocks(%arg6, %arg7, %arg8) in (%arg12 = %arg1, %arg13 = %arg3, %arg14 = %arg3) threads(%arg9, %arg10, %arg11) in (%arg15 = %arg3, %arg16 = %arg3, %arg17 = %arg4) {
        affine.for %arg18 = 0 to 2 {
          affine.store %arg2, %arg0[] : memref<i32>
        }
        gpu.terminator
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-parallelize))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
