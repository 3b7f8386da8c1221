list(APPEND INSTRUMENTED_SOURCES
  Dialect/Arith/IR/* Dialect/Arith/Transforms/IntRangeOptimizations Dialect/Arith/Utils/*)
