loopfuzz_add_library(LoopfuzzCatalog Catalog.cpp LINK LoopfuzzCase)
