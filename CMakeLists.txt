cmake_minimum_required(VERSION 3.25)
project(Loopfuzz VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

find_package(MLIR REQUIRED CONFIG)
include(cmake/Instrumentation.cmake)
include(cmake/InstrumentedMLIR.cmake)
include(cmake/Targets.cmake)

add_subdirectory(passes)
add_subdirectory(harness)
add_subdirectory(fuzzers)
add_subdirectory(minimizer)
add_subdirectory(tools)
add_subdirectory(test)

# The Python package and the lit suites find LLVM's stock tools here.
file(CREATE_LINK "${LLVM_TOOLS_BINARY_DIR}" "${PROJECT_BINARY_DIR}/llvm-bin" SYMBOLIC)
configure_file(python/launcher.in bin/loopfuzz @ONLY)
# A target that is run directly finds the known findings beside itself.
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/regressions" "${PROJECT_BINARY_DIR}/bin/regressions" SYMBOLIC)
