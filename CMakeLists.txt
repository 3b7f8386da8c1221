cmake_minimum_required(VERSION 3.25)
# The programs in a sysroot do not run on this system's C library.
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
project(Loopfuzz VERSION 0.2.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

find_package(MLIR REQUIRED CONFIG)
include(cmake/Instrumentation.cmake)
include(cmake/ChosenMLIR.cmake)
include(dialects/List.cmake)
include(cmake/InstrumentedMLIR.cmake)
include(cmake/Programs.cmake)
include(cmake/Targets.cmake)

# Each uses only those before it, which ci/check_layers.py keeps so.
set(LOOPFUZZ_FOLDERS passes support versions ir interpreter catalog standalone harness builds
  minimizer triage fuzzers culprits extension dialects tools)
foreach(folder IN LISTS LOOPFUZZ_FOLDERS)
  add_subdirectory(${folder})
endforeach()
loopfuzz_lay_out("${PROJECT_BINARY_DIR}" ROOT "${PROJECT_SOURCE_DIR}")

# An installation holds the sources too, from which `loopfuzz gate` builds the tools alone.
if(NOT EXISTS "${PROJECT_SOURCE_DIR}/INSTALLED")
  add_subdirectory(test)
  # Programs that load their C library from the cache are not for installing.
  if(NOT CMAKE_SYSROOT)
    include(cmake/Install.cmake)
  endif()
endif()
