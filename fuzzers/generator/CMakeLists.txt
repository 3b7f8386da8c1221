loopfuzz_add_library(LoopfuzzGenerator
  Accesses.cpp Buffers.cpp Generator.cpp Indices.cpp Loops.cpp Profile.cpp Ranges.cpp Scalars.cpp
  Scope.cpp Validity.cpp
  Statements.cpp AffineStatements.cpp AlgebraStatements.cpp BranchStatements.cpp
  ControlStatements.cpp GpuStatements.cpp KernelStatements.cpp MemoryStatements.cpp
  ScfStatements.cpp TensorStatements.cpp TransferStatements.cpp TransformScript.cpp
  ValueStatements.cpp VectorStatements.cpp ViewStatements.cpp
  LINK LoopfuzzCatalog)
# Compiled together, the files instantiate each op's builders once.
set_target_properties(LoopfuzzGenerator PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 13)
