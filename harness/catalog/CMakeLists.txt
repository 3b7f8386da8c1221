loopfuzz_add_library(LoopfuzzCatalog Catalog.cpp Fuzzer.cpp LINK LoopfuzzCase LoopfuzzInterpreter)
# Contexts know the dialects that another project's fuzzer adds.
target_link_libraries(LoopfuzzCase PUBLIC LoopfuzzCatalog)
