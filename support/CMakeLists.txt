loopfuzz_add_library(LoopfuzzSupport LINK MLIRSupport)
set_source_files_properties(Messages.cpp PROPERTIES
  COMPILE_DEFINITIONS LOOPFUZZ_PROTOCOL=${LOOPFUZZ_PROTOCOL} SKIP_PRECOMPILE_HEADERS ON)
