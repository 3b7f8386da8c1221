loopfuzz_add_library(LoopfuzzMutators
  MapEdits.cpp Mutate.cpp Places.cpp Splice.cpp StructureEdits.cpp ValueEdits.cpp
  LINK LoopfuzzGenerator)
set_target_properties(LoopfuzzMutators PROPERTIES UNITY_BUILD ON)
