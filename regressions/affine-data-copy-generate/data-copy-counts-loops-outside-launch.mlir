// RUN: loopfuzz repro %s
// OPEN: crash: SEGV in affine::extractForInductionVars
// ON 22: open
// ON 23: open
// ON 24: open
// SIGNATURES: 2
// CAUSE: getFullMemRefAsRegion takes as many enclosing loops as the copy's depth, but getAffineForIVs stops at a gpu.launch, so the list is padded with null loops.
//
// affine-data-copy-generate must transform this input or decline it, and not crash.
//
// SIGSEGV at address 0x2c
//   #0 Operation::getRegion include/mlir/IR/Operation.h:687
//   #1 OpTrait::SingleBlock::getBody include/mlir/IR/OpDefinition.h:906
//   #2 affine::AffineForOp::getInductionVar include/mlir/Dialect/Affine/IR/AffineOps.h.inc:1499
//   #3 affine::extractForInductionVars mlir/lib/Dialect/Affine/IR/AffineOps.cpp:2966
//   #4 getFullMemRefAsRegion mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:2290
//   #5 affine::affineDataCopyGenerate mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:2407
//   #6 affine::affineDataCopyGenerate mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:2422
//   #7 Block::walk include/mlir/IR/Block.h:376
//   #8 affine::affineDataCopyGenerate mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:2342
//   #9 AffineDataCopyGeneration::runOnBlock mlir/lib/Dialect/Affine/Transforms/AffineDataCopyGeneration.cpp:196
//   #10 AffineDataCopyGeneration::runOnBlock mlir/lib/Dialect/Affine/Transforms/AffineDataCopyGeneration.cpp:162
//   #11 AffineDataCopyGeneration::runOnOperation mlir/lib/Dialect/Affine/Transforms/AffineDataCopyGeneration.cpp:215

module {
  func.func @main(%arg0: memref<2xi32>, %arg1: index, %arg2: index) {
    affine.for %arg3 = 0 to 2 {
      %0 = affine.load %arg0[0] : memref<2xi32>
      gpu.launch blocks(%arg4, %arg5, %arg6) in (%arg10 = %arg1, %arg11 = %arg2, %arg12 = %arg2) threads(%arg7, %arg8, %arg9) in (%arg13 = %arg2, %arg14 = %arg2, %arg15 = %arg2) {
        %1 = affine.load %arg0[symbol(%arg1)] : memref<2xi32>
        gpu.terminator
      }
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-data-copy-generate{fast-mem-capacity=0}))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
