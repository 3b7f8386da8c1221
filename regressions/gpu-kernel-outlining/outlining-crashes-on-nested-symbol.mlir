// RUN: loopfuzz repro %s
// OPEN: crash: SEGV in GpuKernelOutliningPass::createKernelModule
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: createKernelModule looks up only the leaf of a nested symbol reference in the parent module, and clones the null that it gets.
// FIX: https://github.com/llvm/llvm-project/pull/186273
// FIX: https://github.com/llvm/llvm-project/pull/188994
//
// gpu-kernel-outlining must transform this input or decline it, and not crash.
//
// SIGSEGV at address 0x2e
//   #0 Operation::getNumOperands include/mlir/IR/Operation.h:347
//   #1 Operation::clone mlir/lib/IR/Operation.cpp:720
//   #2 Operation::clone mlir/lib/IR/Operation.cpp:750
//   #3 GpuKernelOutliningPass::createKernelModule mlir/lib/Dialect/GPU/Transforms/KernelOutlining.cpp:439
//   #4 GpuKernelOutliningPass::runOnOperation mlir/lib/Dialect/GPU/Transforms/KernelOutlining.cpp:374
//   #5 GpuKernelOutliningPass::runOnOperation mlir/lib/Dialect/GPU/Transforms/KernelOutlining.cpp:356

module attributes {gpu.container_module} {
  gpu.module @kernels0 {
    gpu.func @kernel(%arg0: i32) {
      gpu.return
    }
  }
  func.func @main(%arg0: i32, %arg1: index, %arg2: index) {
    gpu.launch blocks(%arg3, %arg4, %arg5) in (%arg9 = %arg1, %arg10 = %arg1, %arg11 = %arg1) threads(%arg6, %arg7, %arg8) in (%arg12 = %arg2, %arg13 = %arg1, %arg14 = %arg2) {
      gpu.launch_func  @kernels0::@kernel blocks in (%arg1, %arg1, %arg1) threads in (%arg1, %arg1, %arg1)  args(%arg0 : i32)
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
