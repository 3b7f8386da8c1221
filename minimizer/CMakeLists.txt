loopfuzz_add_library(LoopfuzzMinimizer FOLDERS . reductions LINK LoopfuzzHarness)
