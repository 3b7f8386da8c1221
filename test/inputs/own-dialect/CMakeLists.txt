# A project in the style of MLIR's own, with a dialect, options and a crash.
cmake_minimum_required(VERSION 3.25)
project(Toy C CXX)
find_package(Loopfuzz REQUIRED)
list(APPEND CMAKE_MODULE_PATH "${MLIR_CMAKE_DIR}" "${LLVM_CMAKE_DIR}")
include(AddLLVM)
include(AddMLIR)
include_directories(SYSTEM ${MLIR_INCLUDE_DIRS})

add_mlir_library(ToyPasses Toy.cpp LINK_LIBS PUBLIC MLIRPass)
loopfuzz_add_fuzzer(toy-fuzzer INSTRUMENT ToyPasses)
