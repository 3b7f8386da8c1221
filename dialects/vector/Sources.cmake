list(APPEND INSTRUMENTED_SOURCES
  Dialect/Vector/IR/VectorOps Dialect/Vector/Utils/*)
