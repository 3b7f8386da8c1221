// RUN: loopfuzz repro %s
// OPEN: crash: ubMap.getNumInputs() == ubOperands.size() in generateShiftedLoop
// ON 22: open
// ON 23: passes
// ON 24: passes
// SIGNATURES: 2
// CAUSE: affineForOpBodySkew derives new upper bounds from the lower bound's map, but generateShiftedLoop gives them the upper bound's operands.
//
// affine-pipeline-data-transfer must transform this input or decline it, and not crash.
//
// mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:183: Assertion `ubMap.getNumInputs() == ubOperands.size()' failed.
//   #0 generateShiftedLoop mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:183
//   #1 affine::affineForOpBodySkew mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:301
//   #2 PipelineDataTransfer::runOnAffineForOp mlir/lib/Dialect/Affine/Transforms/PipelineDataTransfer.cpp:376
//   #3 PipelineDataTransfer::runOnOperation mlir/lib/Dialect/Affine/Transforms/PipelineDataTransfer.cpp:148

module attributes {memref.loaded} {
  func.func @main(%arg0: memref<2xi32, 1 : i32>, %arg1: memref<2xi32>, %arg2: memref<2xi32>, %arg3: index) {
    %c0 = arith.constant 0 : index
    affine.for %arg4 = 0 to %c0 {
      affine.dma_start %arg1[(%arg3 - 3) * 2], %arg0[0], %arg2[0], %arg3 : memref<2xi32>, memref<2xi32, 1 : i32>, memref<2xi32>
      affine.dma_wait %arg2[0], %arg3 : memref<2xi32>
    }
    return
  }
}

{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(affine-pipeline-data-transfer))",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
