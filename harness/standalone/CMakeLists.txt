loopfuzz_add_library(LoopfuzzStandalone Driver.cpp Launches.cpp Runner.cpp LINK LoopfuzzInterpreter)
