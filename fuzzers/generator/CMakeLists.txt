loopfuzz_add_library(LoopfuzzGenerator
  Generator.cpp Indices.cpp Loops.cpp Memory.cpp Profile.cpp Ranges.cpp Scalars.cpp Scope.cpp
  Validity.cpp 
  Statements.cpp AffineStatements.cpp ControlStatements.cpp GpuStatements.cpp
  MemoryStatements.cpp ScfStatements.cpp ValueStatements.cpp ViewStatements.cpp
  LINK LoopfuzzCatalog)
# One translation unit instantiates the op builders once, not once in each file.
set_target_properties(LoopfuzzGenerator PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
