# Defines the target `instrumented-mlir`, which brings the cached build of the
# code under test up to date, and INSTRUMENTED_OBJECTS, the list of its objects.
# Without a source tree the list is empty, and all of MLIR comes from its libraries.

set(LOOPFUZZ_LLVM_SRC "" CACHE PATH "The llvm-project tree that MLIR_DIR was built from")
set(LOOPFUZZ_CACHE "" CACHE PATH "Where the instrumented MLIR is kept between checkouts")
if(NOT LOOPFUZZ_CACHE
   OR (LOOPFUZZ_LLVM_SRC AND NOT EXISTS "${LOOPFUZZ_LLVM_SRC}/mlir/lib/IR/Operation.cpp"))
  message(FATAL_ERROR "LOOPFUZZ_LLVM_SRC must be empty or name an llvm-project tree, and "
                      "LOOPFUZZ_CACHE must name a folder. ci/setup.sh sets both.")
endif()

set(include_dirs ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
list(REMOVE_DUPLICATES include_dirs)

# Stack traces and assertions then name the same paths on every machine.
set(LOOPFUZZ_PATH_FLAGS "")
if(CMAKE_SYSROOT)
  list(APPEND LOOPFUZZ_PATH_FLAGS "-ffile-prefix-map=${CMAKE_SYSROOT}/=/")
endif()
if(LOOPFUZZ_LLVM_SRC)
  list(APPEND LOOPFUZZ_PATH_FLAGS "-ffile-prefix-map=${LOOPFUZZ_LLVM_SRC}/=")
endif()
foreach(dir IN LISTS include_dirs)
  list(APPEND LOOPFUZZ_PATH_FLAGS "-ffile-prefix-map=${dir}/=include/")
endforeach()

set(flags ${LOOPFUZZ_COMMON_FLAGS} ${LOOPFUZZ_SANITIZER_FLAGS} ${LOOPFUZZ_PATH_FLAGS})
if(CMAKE_SYSROOT)
  list(APPEND flags "--sysroot=${CMAKE_SYSROOT}")
endif()
set(precompiled_headers
  <mlir/IR/Builders.h> <mlir/IR/BuiltinOps.h> <mlir/IR/IRMapping.h> <mlir/IR/Matchers.h>
  <mlir/IR/OpImplementation.h> <mlir/IR/PatternMatch.h> <mlir/Pass/Pass.h>
  <mlir/Dialect/Affine/IR/AffineOps.h> <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/Func/IR/FuncOps.h> <mlir/Dialect/MemRef/IR/MemRef.h> <mlir/Dialect/SCF/IR/SCF.h>)

# A package's files keep the times of their making, so ninja would not notice an upgrade. The
# user's own tree moves all the time, and ninja compiles only what that changes.
set(mlir_built_at "")
if(NOT IS_ABSOLUTE "${LOOPFUZZ_MLIR}")
  file(TIMESTAMP "${MLIR_DIR}/MLIRConfig.cmake" mlir_built_at UTC)
endif()
string(SHA256 key "${LOOPFUZZ_LLVM_SRC} ${MLIR_DIR} ${mlir_built_at} ${CMAKE_CXX_COMPILER}
  ${CMAKE_CXX_COMPILER_VERSION} ${flags} ${LOOPFUZZ_COUNTER_FLAGS}
  ${LOOPFUZZ_UNCOUNTED_FUNCTIONS} ${precompiled_headers}")
string(SUBSTRING "${key}" 0 16 key)
set(INSTRUMENTED_DIR "${LOOPFUZZ_CACHE}/mlir-${key}")
set(INSTRUMENTED_OBJECTS "${INSTRUMENTED_DIR}/build/objects.rsp")

list(JOIN LOOPFUZZ_UNCOUNTED_FUNCTIONS "\nfun:" uncounted)
file(CONFIGURE OUTPUT "${INSTRUMENTED_DIR}/uncounted.txt" CONTENT "fun:${uncounted}\n")
list(APPEND LOOPFUZZ_COUNTER_FLAGS "-fsanitize-coverage-ignorelist=${INSTRUMENTED_DIR}/uncounted.txt")

if(NOT LOOPFUZZ_LLVM_SRC)
  file(CONFIGURE OUTPUT "${INSTRUMENTED_OBJECTS}" CONTENT "\n")
  add_custom_target(instrumented-mlir)
  return()
endif()

# A module's patterns are relative to mlir/lib. Of the sources that it names as instrumented, those
# that it also names as packaged are run by no pass of the catalog, so their packaged builds will do.
foreach(folder IN LISTS LOOPFUZZ_MODULE_FOLDERS)
  include("${folder}/Sources.cmake")
endforeach()
file(CONFIGURE OUTPUT "${INSTRUMENTED_DIR}/settings.cmake" @ONLY CONTENT [[
set(CMAKE_CXX_COMPILER "@CMAKE_CXX_COMPILER@")
set(LLVM_SOURCE "@LOOPFUZZ_LLVM_SRC@")
set(INSTRUMENTED_SOURCES "@INSTRUMENTED_SOURCES@")
set(PACKAGED_SOURCES "@PACKAGED_SOURCES@")
set(HOOKED_FUNCTIONS "@LOOPFUZZ_HOOKED_FUNCTIONS@")
set(INCLUDE_DIRS "@include_dirs@")
set(TABLEGEN "@LLVM_TOOLS_BINARY_DIR@/mlir-tblgen")
set(FLAGS "@flags@")
set(COUNTER_FLAGS "@LOOPFUZZ_COUNTER_FLAGS@")
set(PRECOMPILED_HEADERS "@precompiled_headers@")
]])
configure_file("${CMAKE_CURRENT_LIST_DIR}/instrumented-mlir/CMakeLists.txt"
               "${INSTRUMENTED_DIR}/CMakeLists.txt" COPYONLY)

# The lock keeps two checkouts from building in the one folder at once.
set(locked flock "${INSTRUMENTED_DIR}/lock" "${CMAKE_COMMAND}")
if(NOT EXISTS "${INSTRUMENTED_DIR}/build/build.ninja")
  execute_process(COMMAND ${locked} -G Ninja -S "${INSTRUMENTED_DIR}" -B "${INSTRUMENTED_DIR}/build"
                  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endif()
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
add_custom_target(instrumented-mlir
  COMMAND ${locked} --build "${INSTRUMENTED_DIR}/build" -j ${cores}
  BYPRODUCTS "${INSTRUMENTED_OBJECTS}"
  COMMENT "Checking the instrumented MLIR"
  USES_TERMINAL VERBATIM)
