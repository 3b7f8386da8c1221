cmake_minimum_required(VERSION 3.25)
project(SingleTrip NONE)
find_package(Loopfuzz REQUIRED)

add_library(SingleTripPass SingleTrip.cpp)
target_include_directories(SingleTripPass SYSTEM PUBLIC ${MLIR_INCLUDE_DIRS})
target_link_libraries(SingleTripPass PUBLIC MLIRPass MLIRSCFDialect)

loopfuzz_add_fuzzer(my-fuzzer Fuzzer.cpp INSTRUMENT SingleTripPass)
