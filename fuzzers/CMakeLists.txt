add_subdirectory(generator)
add_subdirectory(mutators)

loopfuzz_add_library(LoopfuzzEngine
  engine/AbortingReporter.cpp engine/CampaignReporter.cpp engine/Engine.cpp engine/LibFuzzer.cpp
  engine/Aim.cpp engine/Gate.cpp engine/Recipe.cpp engine/Sampler.cpp engine/Scheduler.cpp
  LINK LoopfuzzGenerator LoopfuzzMutators LoopfuzzMinimizer)
