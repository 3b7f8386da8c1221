// RUN: loopfuzz repro %s
// OPEN: crash: cast<Ty>() argument of incompatible type in AffineLoopToGpuConverter::collectBounds
// OPEN: invalid-ir: convert-affine-for-to-gpu: operand #N does not dominate this use
// ON 22: open
// ON 23: open
// ON 24: open as crash: SEGV in AffineMapAttr::getValue
// SIGNATURES: 2
// CAUSE: checkAffineLoopNestMappable returns success at once if either dimension count is 0, but the conversion goes on with the unchecked nest.
//
// convert-affine-for-to-gpu must transform this input or decline it, and not crash.
//
// include/llvm/Support/Casting.h:572: Assertion `isa<To>(Val) && "cast<Ty>() argument of incompatible type!"' failed.
//   #0 llvm::cast include/llvm/Support/Casting.h:572
//   #1 AffineLoopToGpuConverter::collectBounds mlir/lib/Conversion/SCFToGPU/SCFToGPU.cpp:206
//   #2 convertAffineLoopNestToGPULaunch mlir/lib/Conversion/SCFToGPU/SCFToGPU.cpp:288
//   #3 convertAffineLoopNestToGPULaunch mlir/lib/Conversion/SCFToGPU/SCFToGPU.cpp:299
//   #4 ForLoopMapper::runOnOperation mlir/lib/Conversion/SCFToGPU/SCFToGPUPass.cpp:37

module {
  func.func @main() {
    affine.for %arg0 = 0 to 2 {
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(convert-affine-for-to-gpu{gpu-block-dims=2 gpu-thread-dims=0}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
