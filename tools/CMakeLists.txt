# Objects, not an archive: nothing refers to a subcommand, since each registers itself.
file(GLOB commands CONFIGURE_DEPENDS loopfuzz-case/*.cpp)
add_library(LoopfuzzCommandObjects OBJECT ${commands})
set_target_properties(LoopfuzzCommandObjects PROPERTIES POSITION_INDEPENDENT_CODE ON)
loopfuzz_use_prelude(LoopfuzzCommandObjects)

add_library(LoopfuzzCommands INTERFACE)
target_sources(LoopfuzzCommands INTERFACE $<TARGET_OBJECTS:LoopfuzzCommandObjects>)
target_link_libraries(LoopfuzzCommands INTERFACE LoopfuzzMinimizer
       LoopfuzzStandalone
       LoopfuzzEngine
       LoopfuzzGenerator
       LoopfuzzMutators)

loopfuzz_add_program(loopfuzz-case LINK LoopfuzzCommands)
