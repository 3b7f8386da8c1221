loopfuzz_add_library(LoopfuzzTriage FOLDERS . signatures LINK LoopfuzzBuilds LoopfuzzMinimizer)
