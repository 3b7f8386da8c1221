// RUN: loopfuzz repro %s
// OPEN: crash: SEGV in AffineLoopToGpuConverter::createLaunch
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: With three block and three thread dimensions, createLaunch converts a null ConstantIndexOp to a Value.
//
// convert-affine-for-to-gpu must transform this input or decline it, and not crash.
//
// SIGSEGV at address 0x24
//   #0 Operation::getOpResultImpl include/mlir/IR/Operation.h:1010
//   #1 Operation::getResult include/mlir/IR/Operation.h:407
//   #2 OpTrait::OneTypedResult::Impl::getResult include/mlir/IR/OpDefinition.h:707
//   #3 OpTrait::OneTypedResult::Impl::operator include/mlir/IR/OpDefinition.h:712
//   #4 AffineLoopToGpuConverter::createLaunch mlir/lib/Conversion/SCFToGPU/SCFToGPU.cpp:223
//   #5 convertAffineLoopNestToGPULaunch mlir/lib/Conversion/SCFToGPU/SCFToGPU.cpp:291
//   #6 convertAffineLoopNestToGPULaunch mlir/lib/Conversion/SCFToGPU/SCFToGPU.cpp:299
//   #7 ForLoopMapper::runOnOperation mlir/lib/Conversion/SCFToGPU/SCFToGPUPass.cpp:37

module {
  func.func @main() {
    affine.for %arg0 = 0 to 2 {
      affine.for %arg1 = 0 to 2 {
        affine.for %arg2 = 0 to 2 {
          affine.for %arg3 = 0 to 2 {
            affine.for %arg4 = 0 to 2 {
              affine.for %arg5 = 0 to 2 {
              }
            }
          }
        }
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(convert-affine-for-to-gpu{gpu-block-dims=3 gpu-thread-dims=3}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
