list(APPEND INSTRUMENTED_SOURCES
  Dialect/Math/IR/* Dialect/Math/Transforms/SincosFusion Dialect/Math/Transforms/UpliftToFMA)
