list(APPEND INSTRUMENTED_SOURCES
  Conversion/ControlFlowToSCF/* Dialect/ControlFlow/IR/*)
