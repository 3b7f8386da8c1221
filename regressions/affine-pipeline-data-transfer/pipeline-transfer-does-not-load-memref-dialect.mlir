// RUN: loopfuzz repro %s
// OPEN: crash: affine-pipeline-data-transfer uses a dialect that it does not load
// ON 22: open
// ON 23: open
// ON 24: hidden
// SIGNATURES: 2
// CAUSE: doubleBuffer creates a memref.alloc, but the pass does not name the memref dialect as one that it depends on, so it crashes on an input without memref ops.
//
// affine-pipeline-data-transfer must transform this input or decline it, and not crash.
//
// memref.alloc created with unregistered dialect. If this is intended, please call allowUnregisteredDialects() on the MLIRContext, or use -allow-unregistered-dialect with the MLIR tool used.
//   #0 Operation::Operation mlir/lib/IR/Operation.cpp:167
//   #1 Operation::create mlir/lib/IR/Operation.cpp:118
//   #2 Operation::create mlir/lib/IR/Operation.cpp:75
//   #3 Operation::create mlir/lib/IR/Operation.cpp:58
//   #4 Operation::create mlir/lib/IR/Operation.cpp:36
//   #5 OpBuilder::create mlir/lib/IR/Builders.cpp:458
//   #6 memref::AllocOp::create include/mlir/Dialect/MemRef/IR/MemRefOps.cpp.inc:3516
//   #7 doubleBuffer mlir/lib/Dialect/Affine/Transforms/PipelineDataTransfer.cpp:103
//   #8 PipelineDataTransfer::runOnAffineForOp mlir/lib/Dialect/Affine/Transforms/PipelineDataTransfer.cpp:274
//   #9 PipelineDataTransfer::runOnOperation mlir/lib/Dialect/Affine/Transforms/PipelineDataTransfer.cpp:148

func.func @fetch(%far: memref<2xi32>, %tag: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  %near = gpu.alloc() : memref<2xi32, 1>
  affine.for %i = 0 to 2 {
    affine.dma_start %far[%i], %near[0], %tag[0], %c1 : memref<2xi32>, memref<2xi32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %c1 : memref<1xi32>
  }
  return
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
