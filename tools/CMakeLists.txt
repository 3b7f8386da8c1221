loopfuzz_add_library(LoopfuzzTools FOLDERS . loopfuzz-case
  LINK LoopfuzzCulprits LoopfuzzDialects LoopfuzzEngine LoopfuzzStandalone MLIROptLib)

set(LOOPFUZZ_FUZZING_ENGINE -fsanitize=fuzzer CACHE STRING "What links libFuzzer into a target")
add_library(LoopfuzzCommands INTERFACE)
# The whole archive: nothing refers to a subcommand, since each registers itself.
target_link_libraries(LoopfuzzCommands INTERFACE "$<LINK_LIBRARY:WHOLE_ARCHIVE,LoopfuzzTools>")
target_link_options(LoopfuzzCommands INTERFACE ${LOOPFUZZ_FUZZING_ENGINE} LINKER:--wrap=main)

loopfuzz_add_program(loopfuzz-case LINK LoopfuzzCommands)
# A bundle ships its shared libraries in lib/. The old tag also serves their dependencies.
set_target_properties(loopfuzz-case PROPERTIES BUILD_RPATH "$ORIGIN/lib")
target_link_options(loopfuzz-case PRIVATE LINKER:--disable-new-dtags)
# For loopfuzz-opt.cpp. As a file, since the target would bring the shared MLIR with it.
if(TARGET MLIRTestDialect)
  target_link_libraries(loopfuzz-case PRIVATE
    $<TARGET_FILE:MLIRTestDialect> MLIRDerivedAttributeOpInterface MLIRReduce)
  target_link_options(loopfuzz-case PRIVATE LINKER:--undefined-glob=*registerTestDialect*)
endif()

# Hard links, which keep their names when a script resolves their paths.
foreach(name IN LISTS LOOPFUZZ_OTHER_NAMES)
  set(link "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${name}")
  add_custom_command(OUTPUT "${link}" COMMAND ln -f $<TARGET_FILE:loopfuzz-case> "${link}"
                     DEPENDS loopfuzz-case VERBATIM)
  add_custom_target(${name} ALL DEPENDS "${link}")
endforeach()
