loopfuzz_add_library(LoopfuzzInterpreter UNITY 7 LINK LoopfuzzIR)
