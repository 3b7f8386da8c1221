loopfuzz_add_library(LoopfuzzGenerator
  Generator.cpp Indices.cpp Loops.cpp Memory.cpp Profile.cpp Ranges.cpp Scalars.cpp Scope.cpp
  Statements.cpp AffineStatements.cpp ControlStatements.cpp GpuStatements.cpp
  MemoryStatements.cpp ScfStatements.cpp ValueStatements.cpp ViewStatements.cpp
  LINK LoopfuzzCatalog)
