file(GLOB reductions CONFIGURE_DEPENDS reductions/*.cpp)
loopfuzz_add_library(LoopfuzzMinimizer BuildPair.cpp Editing.cpp Loading.cpp Minimizer.cpp
  OutputChange.cpp Renewal.cpp Triage.cpp ${reductions}
  LINK LoopfuzzHarness)
