file(GLOB commands CONFIGURE_DEPENDS loopfuzz-case/*.cpp)
loopfuzz_add_library(LoopfuzzTools
  ${commands} loopfuzz-opt.cpp ../fuzzers/targets/Program.cpp
  LINK LoopfuzzEngine LoopfuzzMinimizer LoopfuzzStandalone MLIROptLib)
set_source_files_properties(loopfuzz-case/Main.cpp PROPERTIES COMPILE_DEFINITIONS main=runCaseTool)
set_source_files_properties(loopfuzz-opt.cpp PROPERTIES COMPILE_DEFINITIONS main=runOptTool)

add_library(LoopfuzzCommands INTERFACE)
# The whole archive: nothing refers to a subcommand, since each registers itself.
target_link_libraries(LoopfuzzCommands INTERFACE "$<LINK_LIBRARY:WHOLE_ARCHIVE,LoopfuzzTools>")
target_link_options(LoopfuzzCommands INTERFACE ${LOOPFUZZ_FUZZING_ENGINE} LINKER:--wrap=main)

loopfuzz_add_program(loopfuzz-case LINK LoopfuzzCommands)
# A bundle ships its shared libraries in lib/. The old tag also serves their dependencies.
set_target_properties(loopfuzz-case PROPERTIES BUILD_RPATH "$ORIGIN/lib")
target_link_options(loopfuzz-case PRIVATE LINKER:--disable-new-dtags)
