list(APPEND INSTRUMENTED_SOURCES
  Conversion/SCFToGPU/* Dialect/GPU/IR/* Dialect/GPU/TransformOps/* Dialect/GPU/Utils/Utils
  Dialect/GPU/Transforms/DecomposeMemRefs Dialect/GPU/Transforms/EliminateBarriers
  Dialect/GPU/Transforms/KernelOutlining Dialect/GPU/Transforms/ParallelLoopMapper
  # GPUTransformOps.cpp calls a function of this file that only assertions bring.
  Dialect/Transform/IR/TransformDialect)
