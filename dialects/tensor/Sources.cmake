list(APPEND INSTRUMENTED_SOURCES
  Dialect/Tensor/IR/TensorOps)
