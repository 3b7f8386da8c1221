loopfuzz_add_library(LoopfuzzCatalog Availability.cpp Catalog.cpp LINK LoopfuzzCase LoopfuzzInterpreter)
# Contexts know the dialects that another project's fuzzer adds.
target_sources(LoopfuzzCase PRIVATE Fuzzer.cpp)
