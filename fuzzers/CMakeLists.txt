add_subdirectory(generator)
add_subdirectory(mutators)

loopfuzz_add_library(LoopfuzzEngine
  engine/AbortingReporter.cpp engine/CampaignReporter.cpp engine/Engine.cpp engine/LibFuzzer.cpp
  engine/Aim.cpp engine/Gate.cpp engine/Recipe.cpp engine/Sampler.cpp engine/Scheduler.cpp
  LINK LoopfuzzGenerator LoopfuzzMutators LoopfuzzMinimizer)

set(LOOPFUZZ_FUZZING_ENGINE -fsanitize=fuzzer CACHE STRING "What links libFuzzer into a target")

foreach(target conversion raising folding gpu-mapping loops)
  loopfuzz_add_program(loopfuzz-${target} targets/${target}.cpp LINK LoopfuzzEngine)
  target_link_options(loopfuzz-${target} PRIVATE ${LOOPFUZZ_FUZZING_ENGINE})
  # A bundle ships its shared libraries in lib/. The old tag also serves their dependencies.
  set_target_properties(loopfuzz-${target} PROPERTIES BUILD_RPATH "$ORIGIN/lib")
  target_link_options(loopfuzz-${target} PRIVATE LINKER:--disable-new-dtags)
endforeach()
