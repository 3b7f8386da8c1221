list(APPEND INSTRUMENTED_SOURCES
  Conversion/SCFToControlFlow/* Dialect/SCF/IR/* Dialect/SCF/Transforms/* Dialect/SCF/Utils/*)
list(APPEND PACKAGED_SOURCES
  Dialect/SCF/Transforms/TileUsingInterface Dialect/SCF/Transforms/LoopPipelining)
