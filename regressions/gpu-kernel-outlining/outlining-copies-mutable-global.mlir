// RUN: loopfuzz repro %s
// OPEN: miscompile: gpu-kernel-outlining: mishandles gpu.launch
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: createKernelModule clones each symbol that the kernel uses, so its stores go to a copy of a mutable global.
// WAS OPEN: miscompile: gpu-kernel-outlining: rewrites gpu.launch; with aliases
//
// gpu-kernel-outlining must keep what this input computes.
//
// @main: global @global2[0, 0, 0] should be 2, but is -9
//   argument 0: i32 = 2
//   argument 1: index = 1
//   argument 2: index = 1

module {
  memref.global @global2 : memref<4x2x8xi32> = dense<-9>
  func.func @main(%arg0: i32, %arg1: index, %arg2: index) {
    gpu.launch blocks(%arg3, %arg4, %arg5) in (%arg9 = %arg2, %arg10 = %arg2, %arg11 = %arg2) threads(%arg6, %arg7, %arg8) in (%arg12 = %arg1, %arg13 = %arg2, %arg14 = %arg2) {
      %0 = memref.get_global @global2 : memref<4x2x8xi32>
      affine.store %arg0, %0[0, 0, 0] : memref<4x2x8xi32>
      gpu.terminator
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(gpu-kernel-outlining)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
