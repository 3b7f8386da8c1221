list(APPEND INSTRUMENTED_SOURCES
  Analysis/* Analysis/AliasAnalysis/* Analysis/DataFlow/* Analysis/Presburger/* Dialect/Utils/* IR/*
  Interfaces/* Interfaces/Utils/* Transforms/* Transforms/Utils/*)
list(APPEND PACKAGED_SOURCES
  Analysis/Presburger/Barvinok Analysis/Presburger/QuasiPolynomial Dialect/*/Transforms/Buffer*
  IR/AsmPrinter IR/BuiltinDialectBytecode IR/ExtensibleDialect IR/Remarks
  IR/DialectResourceBlobManager IR/PatternLoggingListener Transforms/CompositePass
  Transforms/GenerateRuntimeVerification Transforms/LocationSnapshot Transforms/OpStats
  Transforms/PrintIR Transforms/StripDebugInfo Transforms/ViewOpGraph)
