# Recompiles the part of MLIR under test. InstrumentedMLIR.cmake copies this
# project into the per-user cache, beside the settings that key it.
cmake_minimum_required(VERSION 3.25)
include(settings.cmake)
# The environment's flags are no part of the key, so they must have no part in the build.
foreach(variable CMAKE_CXX_FLAGS CMAKE_EXE_LINKER_FLAGS CMAKE_BUILD_TYPE)
  set(${variable} "" CACHE STRING "" FORCE)
endforeach()
project(InstrumentedMLIR CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(lib "${LLVM_SOURCE}/mlir/lib")

# Sets `out` to the sources that match the patterns, which are relative to mlir/lib.
function(find_sources out)
  set(sources "")
  foreach(pattern IN LISTS ARGN)
    file(GLOB matches CONFIGURE_DEPENDS "${lib}/${pattern}.cpp")
    # A file that has moved would lose its assertions and coverage, and nothing would show it.
    if(NOT matches)
      message(SEND_ERROR "No source matches ${lib}/${pattern}.cpp. Correct the pattern in "
                         "loopfuzz's dialects/*/Sources.cmake.")
    endif()
    list(APPEND sources ${matches})
  endforeach()
  list(SORT sources)
  list(REMOVE_DUPLICATES sources)
  set(${out} ${sources} PARENT_SCOPE)
endfunction()

find_sources(sources ${INSTRUMENTED_SOURCES})
find_sources(packaged ${PACKAGED_SOURCES})
list(REMOVE_ITEM sources ${packaged})

# Every pass runs these, so their counters would say little and cost much.
find_sources(uncounted IR/* Analysis/Presburger/Matrix Analysis/Presburger/Simplex)
list(FILTER uncounted EXCLUDE REGEX "/IR/(AffineExpr|AffineMap|IntegerSet)\\.cpp$")
set(counted ${sources})
list(REMOVE_ITEM counted ${uncounted})
set_source_files_properties(${counted} PROPERTIES COMPILE_OPTIONS "${COUNTER_FLAGS}")

# The linker can redirect a call only if it is still a call.
foreach(function IN LISTS HOOKED_FUNCTIONS)
  set_property(SOURCE "${lib}/IR/AffineExpr.cpp" "${lib}/IR/Operation.cpp" APPEND
               PROPERTY COMPILE_OPTIONS "-mllvm=-force-attribute=${function}:noinline")
endforeach()

list(TRANSFORM INCLUDE_DIRS PREPEND "-I" OUTPUT_VARIABLE include_flags)
add_custom_command(OUTPUT ArithCanonicalization.inc
  COMMAND "${TABLEGEN}" -gen-rewriters ${include_flags}
          "${lib}/Dialect/Arith/IR/ArithCanonicalization.td" -o ArithCanonicalization.inc
  DEPENDS "${lib}/Dialect/Arith/IR/ArithCanonicalization.td"
  VERBATIM)

add_library(objects OBJECT ${sources} ArithCanonicalization.inc)
target_include_directories(objects PRIVATE ${INCLUDE_DIRS} "${CMAKE_BINARY_DIR}")
target_compile_options(objects PRIVATE ${FLAGS} -w)
target_precompile_headers(objects PRIVATE ${PRECOMPILED_HEADERS})

# The linker reads the objects from this list, and relinks when it is touched.
file(GENERATE OUTPUT objects.in CONTENT "\"$<JOIN:$<TARGET_OBJECTS:objects>,\"\n\">\"\n")
add_custom_command(OUTPUT objects.rsp
  COMMAND "${CMAKE_COMMAND}" -E copy objects.in objects.rsp
  DEPENDS objects $<TARGET_OBJECTS:objects> "${CMAKE_BINARY_DIR}/objects.in"
  VERBATIM)
add_custom_target(object-list ALL DEPENDS objects.rsp)
