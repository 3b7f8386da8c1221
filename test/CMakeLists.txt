# loopfuzz-case with one more pass, which goes wrong on request.
add_library(FaultyPass OBJECT FaultyPass.cpp)
loopfuzz_instrument(FaultyPass)
loopfuzz_add_program(faulty-case $<TARGET_OBJECTS:FaultyPass> LINK LoopfuzzCommands)
set_target_properties(faulty-case FaultyPass PROPERTIES EXCLUDE_FROM_ALL ON)
