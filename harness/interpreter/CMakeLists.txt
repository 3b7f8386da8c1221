loopfuzz_add_library(LoopfuzzInterpreter
  AffineOps.cpp Arguments.cpp CallOps.cpp ControlOps.cpp Decoder.cpp Difference.cpp DmaOps.cpp
  Execution.cpp FloatKernels.cpp FunctionCheck.cpp GpuOps.cpp IntegerKernels.cpp
  KnownAttributes.cpp Layout.cpp
  LooseFloats.cpp Machine.cpp Map.cpp MappedForalls.cpp MemoryOps.cpp ParallelOps.cpp
  Preconditions.cpp Refinement.cpp Rules.cpp Scalars.cpp Search.cpp Symbols.cpp TensorOps.cpp
  TransferOps.cpp UnrunCode.cpp UnusualValues.cpp Values.cpp VectorOps.cpp ViewOps.cpp
  LINK LoopfuzzCase LoopfuzzCatalog)
# Small files that share their headers compile several times faster together.
set_target_properties(LoopfuzzInterpreter PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
