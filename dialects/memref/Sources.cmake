list(APPEND INSTRUMENTED_SOURCES
  Conversion/LLVMCommon/* Conversion/MemRefToLLVM/* Dialect/MemRef/IR/* Dialect/MemRef/Transforms/*
  Dialect/MemRef/Utils/*)
list(APPEND PACKAGED_SOURCES
  Dialect/MemRef/Transforms/Emulate* Dialect/MemRef/Transforms/RuntimeOpVerification
  Dialect/MemRef/Transforms/MultiBuffer Dialect/MemRef/Transforms/ExtractAddressComputations
  Dialect/MemRef/Transforms/Independence*)
