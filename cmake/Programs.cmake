# What the project's programs share with the fuzzers of other projects.

set(LOOPFUZZ_LINK_FLAGS -fsanitize=address,undefined -fuse-ld=lld -no-pie -Wl,--gc-sections
  # Unlike a second definition, this overrides LLVM's function in a static library too.
  LINKER:--defsym=_ZN4llvm25llvm_unreachable_internalEPKcS1_j=loopfuzzReachUnreachable)
list(TRANSFORM LOOPFUZZ_HOOKED_FUNCTIONS PREPEND LINKER:--wrap= OUTPUT_VARIABLE hooks)
list(APPEND LOOPFUZZ_LINK_FLAGS ${hooks})
if(CMAKE_SYSROOT)
  # A packaged MLIR needs the newer C library that was unpacked with it. The coverage build
  # picks these flags out of the link line, so each is one word, which LINKER: would not give.
  set(system_libraries "${CMAKE_SYSROOT}/usr/lib/x86_64-linux-gnu")
  list(APPEND LOOPFUZZ_LINK_FLAGS "-Wl,--dynamic-linker=${system_libraries}/ld-linux-x86-64.so.2"
       "-Wl,--disable-new-dtags,-rpath,${system_libraries}:${LLVM_LIBRARY_DIR}")
endif()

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
  file(CREATE_LINK "${LOOPFUZZ_LLVM_BIN}" "${folder}/llvm-bin" SYMBOLIC)
  file(WRITE "${folder}/mlir.json" "${LOOPFUZZ_MLIR_JSON}\n")
  # A target that is run directly finds the known findings beside itself.
  file(CREATE_LINK "${arg_ROOT}/regressions" "${folder}/bin/regressions" SYMBOLIC)
  foreach(name IN LISTS arg_NAMES)
    file(CREATE_LINK loopfuzz-case "${folder}/bin/${name}" SYMBOLIC)
  endforeach()
endfunction()
