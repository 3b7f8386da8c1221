list(APPEND INSTRUMENTED_SOURCES
  Dialect/Func/Extensions/InlinerExtension Dialect/Func/IR/*)
