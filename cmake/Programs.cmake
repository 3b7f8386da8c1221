# What the project's programs share with the fuzzers of other projects.

set(LOOPFUZZ_LINK_FLAGS -fsanitize=address,undefined -fuse-ld=lld -no-pie -Wl,--gc-sections)

# loopfuzz-case is these programs too: see tools/Program.cpp.
set(LOOPFUZZ_OTHER_NAMES
  loopfuzz-opt loopfuzz-conversion loopfuzz-raising loopfuzz-folding loopfuzz-gpu-mapping
  loopfuzz-loops)

# Compiles a target's sources as code under test.
function(loopfuzz_instrument target)
  target_link_libraries(${target} PRIVATE LoopfuzzFlags)
  target_compile_options(${target} PRIVATE ${LOOPFUZZ_SANITIZER_FLAGS} ${LOOPFUZZ_COUNTER_FLAGS})
endfunction()

# loopfuzz_lay_out(FOLDER ROOT PATH [BUILD PATH] [NAMES NAME...])
# Puts around FOLDER/bin/loopfuzz-case all else that the `loopfuzz` command expects. ROOT holds the
# Python package and the data, and BUILD is where FOLDER will be; both may be relative to its bin/.
function(loopfuzz_lay_out folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ROOT;BUILD" NAMES)
  if(NOT arg_BUILD)
    set(arg_BUILD "${folder}")
  endif()
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../python/launcher.in" "${folder}/bin/loopfuzz"
                 @ONLY)
  # The Python package and the lit suites find LLVM's stock tools here.
  file(CREATE_LINK "${LLVM_TOOLS_BINARY_DIR}" "${folder}/llvm-bin" SYMBOLIC)
  # A target that is run directly finds the known findings beside itself.
  file(CREATE_LINK "${arg_ROOT}/regressions" "${folder}/bin/regressions" SYMBOLIC)
  foreach(name IN LISTS arg_NAMES)
    file(CREATE_LINK loopfuzz-case "${folder}/bin/${name}" SYMBOLIC)
  endforeach()
endfunction()
