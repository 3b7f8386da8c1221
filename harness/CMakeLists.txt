loopfuzz_add_library(LoopfuzzHarness FOLDERS checker oracles outcome runner sandbox
  LINK LoopfuzzCatalog LoopfuzzInterpreter)
