// RUN: loopfuzz repro %s
// OPEN: crash: Cannot destroy a value that still has uses in affine::affineForOpBodySkew
// ON 22: open
// ON 23: open
// ON 24: open as invalid-ir: affine-pipeline-data-transfer: operation's operand is unlinked
// SIGNATURES: 2
// CAUSE: affineForOpBodySkew ignores iter_args, and erases the original loop although its results still have uses.
//
// affine-pipeline-data-transfer must transform this input or decline it, and not crash.
//
// operation destroyed but still has uses
//   #0 Operation::~Operation mlir/lib/IR/Operation.cpp:189
//   #1 Operation::destroy mlir/lib/IR/Operation.cpp:213
//   #2 Operation::erase mlir/lib/IR/Operation.cpp:536
//   #3 OpState::erase include/mlir/IR/OpDefinition.h:135
//   #4 affine::affineForOpBodySkew mlir/lib/Dialect/Affine/Utils/LoopUtils.cpp:351
//   #5 PipelineDataTransfer::runOnAffineForOp mlir/lib/Dialect/Affine/Transforms/PipelineDataTransfer.cpp:376
//   #6 PipelineDataTransfer::runOnOperation mlir/lib/Dialect/Affine/Transforms/PipelineDataTransfer.cpp:148

module attributes {memref.loaded} {
  func.func @main(%arg0: memref<2xi32>, %arg1: memref<1x4xi32>, %arg2: index, %arg3: memref<2xi32, 1 : i32>, %arg4: i32, %arg5: memref<2xi32>, %arg6: i32, %arg7: index) -> i32 {
    %0 = affine.for %arg8 = 0 to 2 iter_args(%arg9 = %arg4) -> (i32) {
      affine.dma_start %arg0[%arg2 * 3], %arg3[0], %arg5[symbol(%arg2)], %arg7 : memref<2xi32>, memref<2xi32, 1 : i32>, memref<2xi32>
      affine.dma_wait %arg5[symbol(%arg2)], %arg2 : memref<2xi32>
      affine.yield %arg4 : i32
    }
    return %0 : i32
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
