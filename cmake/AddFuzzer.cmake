# The function that other projects get from find_package(Loopfuzz).

# Compiles the sources of a library once more, as part of the fuzzer.
function(_loopfuzz_take_sources fuzzer library)
  if(NOT TARGET ${library})
    message(FATAL_ERROR "loopfuzz_add_fuzzer: INSTRUMENT names ${library}, which is no target yet")
  endif()
  # add_mlir_library keeps the sources in a library of objects.
  set(holder ${library})
  if(TARGET obj.${library})
    set(holder obj.${library})
  endif()
  get_target_property(folder ${holder} SOURCE_DIR)
  get_target_property(sources ${holder} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.(c|cc|cpp|cxx)$")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}")
    target_sources(${fuzzer} PRIVATE "${source}")
  endforeach()
  target_include_directories(${fuzzer} PRIVATE "$<TARGET_PROPERTY:${holder},INCLUDE_DIRECTORIES>")
  target_compile_definitions(${fuzzer} PRIVATE "$<TARGET_PROPERTY:${holder},COMPILE_DEFINITIONS>")
  get_property(libraries TARGET ${library} PROPERTY LINK_LIBRARIES)
  # The fuzzer has MLIR linked in, and the shared library would be a second copy.
  list(REMOVE_ITEM libraries MLIR)
  target_link_libraries(${fuzzer} PRIVATE ${libraries})
  # For the headers that TableGen writes.
  add_dependencies(${fuzzer} ${library})
endfunction()

# loopfuzz_add_fuzzer(NAME SOURCE... [INSTRUMENT LIBRARY...] [LINK LIBRARY...])
# Makes the folder NAME for `loopfuzz --fuzzer`. One of the sources defines loopfuzz::setUpFuzzer.
function(loopfuzz_add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "INSTRUMENT;LINK")
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang
     OR NOT CMAKE_CXX_COMPILER_VERSION MATCHES "^${LOOPFUZZ_CLANG_MAJOR}\\.")
    message(FATAL_ERROR "A fuzzer needs the compiler that instrumented MLIR. Configure a new "
                        "build folder with -DCMAKE_CXX_COMPILER=${LOOPFUZZ_COMPILER}")
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  loopfuzz_lay_out("${folder}" ROOT "${LOOPFUZZ_ROOT}" NAMES loopfuzz-custom ${LOOPFUZZ_OTHER_NAMES})

  set(packed "${LOOPFUZZ_ROOT}/build/lib/instrumented-mlir.tar.zst")
  add_custom_command(OUTPUT "${folder}/instrumented-mlir.o"
    COMMAND "${CMAKE_COMMAND}" -E tar xf "${packed}" --touch
    DEPENDS "${packed}" WORKING_DIRECTORY "${folder}" VERBATIM)

  # Objects come before libraries, so the instrumented copy of each function wins.
  add_executable(${name} "${folder}/instrumented-mlir.o" ${arg_UNPARSED_ARGUMENTS})
  set_target_properties(${name} PROPERTIES
    OUTPUT_NAME loopfuzz-case RUNTIME_OUTPUT_DIRECTORY "$<1:${folder}/bin>")
  loopfuzz_instrument(${name})
  target_compile_features(${name} PRIVATE cxx_std_17)
  target_include_directories(${name} SYSTEM PRIVATE "${LOOPFUZZ_PREFIX}/include" "${LOOPFUZZ_ROOT}")
  # Stacks, and so the tests, then name the same paths on every machine.
  target_compile_options(${name} PRIVATE "-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=${PROJECT_NAME}/")
  foreach(library IN LISTS arg_INSTRUMENT)
    _loopfuzz_take_sources(${name} ${library})
  endforeach()
  target_link_libraries(${name} PRIVATE LoopfuzzCommands LoopfuzzSanitizerDefaults ${arg_LINK})
  target_link_options(${name} PRIVATE ${LOOPFUZZ_LINK_FLAGS})
endfunction()
