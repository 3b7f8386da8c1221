loopfuzz_add_library(LoopfuzzStandalone Driver.cpp Runner.cpp LINK LoopfuzzInterpreter)
