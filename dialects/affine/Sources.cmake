list(APPEND INSTRUMENTED_SOURCES
  Conversion/AffineToStandard/* Dialect/Affine/Analysis/* Dialect/Affine/IR/*
  Dialect/Affine/Transforms/* Dialect/Affine/Utils/*)
