add_subdirectory(generator)
add_subdirectory(mutators)

loopfuzz_add_library(LoopfuzzEngine
  engine/AbortingReporter.cpp engine/CampaignReporter.cpp engine/Engine.cpp engine/LibFuzzer.cpp
  engine/Sampler.cpp engine/Scheduler.cpp
  LINK LoopfuzzGenerator LoopfuzzMutators LoopfuzzMinimizer)

foreach(target conversion raising folding gpu-mapping loops)
  loopfuzz_add_program(loopfuzz-${target} targets/${target}.cpp LINK LoopfuzzEngine)
  target_link_options(loopfuzz-${target} PRIVATE -fsanitize=fuzzer)
endforeach()
