// RUN: loopfuzz repro %s
// OPEN: crash: Cannot destroy a value that still has uses in AffineLoopToGpuConverter::createLaunch
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: AffineLoopToGpuConverter::createLaunch moves the body into the launch and erases the loop, but replaces only induction variables, so iter_args still have uses.
// UPSTREAM: https://github.com/llvm/llvm-project/issues/116044
// FIX: https://github.com/llvm/llvm-project/pull/185073
//
// convert-affine-for-to-gpu must transform this input or decline it, and not crash.
//
// include/mlir/IR/UseDefLists.h:198: Assertion `use_empty() && "Cannot destroy a value that still has uses!"' failed.
//   #0 IRObjectWithUseList::~IRObjectWithUseList include/mlir/IR/UseDefLists.h:198
//   #1 BlockArgument::destroy include/mlir/IR/Value.h:335
//   #2 Block::~Block mlir/lib/IR/Block.cpp:24
//   #3 Region::~Region mlir/lib/IR/Region.cpp:20
//   #4 Operation::~Operation mlir/lib/IR/Operation.cpp:202
//   #5 Operation::destroy mlir/lib/IR/Operation.cpp:213
//   #6 Operation::erase mlir/lib/IR/Operation.cpp:536
//   #7 OpState::erase include/mlir/IR/OpDefinition.h:135
//   #8 AffineLoopToGpuConverter::createLaunch mlir/lib/Conversion/SCFToGPU/SCFToGPU.cpp:276
//   #9 convertAffineLoopNestToGPULaunch mlir/lib/Conversion/SCFToGPU/SCFToGPU.cpp:291
//   #10 convertAffineLoopNestToGPULaunch mlir/lib/Conversion/SCFToGPU/SCFToGPU.cpp:299
//   #11 ForLoopMapper::runOnOperation mlir/lib/Conversion/SCFToGPU/SCFToGPUPass.cpp:37

module {
  func.func @main(%arg0: i32) {
    %0 = affine.for %arg1 = 0 to 2 iter_args(%arg2 = %arg0) -> (i32) {
      %1 = arith.addi %arg2, %arg0 : i32
      affine.yield %arg0 : i32
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(convert-affine-for-to-gpu{gpu-thread-dims=0}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
