// RUN: loopfuzz repro %s
// OPEN: miscompile: gpu-eliminate-barriers: race
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: getBase does not look through memref.memory_space_cast, and maybeCaptured skips users without effects, so mayAlias takes an allocation and its cast for different buffers.
//
// gpu-eliminate-barriers must keep what this input computes.
//
// @main: after the pass, 'memref.store' at line 9 writes element 1 while 'affine.store' at line 7 writes it in another iteration or thread of 'gpu.launch' at line 5
//   argument 0: i32 = -2147483648
//   argument 1: index = 6
//   argument 2: index = 1

module {
  func.func @main(%arg0: i32, %arg1: index, %arg2: index) {
    %alloc = memref.alloc() : memref<8xi32>
    %memspacecast = memref.memory_space_cast %alloc : memref<8xi32> to memref<8xi32>
    gpu.launch blocks(%arg3, %arg4, %arg5) in (%arg9 = %arg2, %arg10 = %arg2, %arg11 = %arg2) threads(%arg6, %arg7, %arg8) in (%arg12 = %arg1, %arg13 = %arg2, %arg14 = %arg2) {
      %0 = arith.addi %arg6, %arg2 : index
      affine.store %arg0, %memspacecast[%0] : memref<8xi32>
      gpu.barrier
      memref.store %arg0, %alloc[%arg6] : memref<8xi32>
      gpu.terminator
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(gpu-eliminate-barriers))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
