# The functions that declare the project's libraries and programs.

# The harness runs on every execution and is not under test, so it is built
# with assertions but without sanitizers or counters.
add_library(LoopfuzzFlags INTERFACE)
target_include_directories(LoopfuzzFlags INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR};${PROJECT_BINARY_DIR}>")
target_include_directories(LoopfuzzFlags SYSTEM INTERFACE ${MLIR_INCLUDE_DIRS} ${LLVM_INCLUDE_DIRS})
target_compile_options(LoopfuzzFlags INTERFACE
  -O1 "$<BUILD_INTERFACE:-Wall;-Wextra;-Wno-unused-parameter;-Wno-missing-field-initializers>"
  ${LOOPFUZZ_COMMON_FLAGS}
  "$<BUILD_INTERFACE:${LOOPFUZZ_PATH_FLAGS};-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=loopfuzz/>")

file(CONFIGURE OUTPUT prelude.cpp CONTENT "")
add_library(LoopfuzzPrelude OBJECT "${PROJECT_BINARY_DIR}/prelude.cpp")
target_link_libraries(LoopfuzzPrelude PRIVATE LoopfuzzFlags)
target_precompile_headers(LoopfuzzPrelude PRIVATE
  <mlir/Dialect/Affine/IR/AffineOps.h> <mlir/Dialect/Arith/IR/Arith.h>
  <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h> <mlir/Dialect/Func/IR/FuncOps.h>
  <mlir/Dialect/GPU/IR/GPUDialect.h> <mlir/Dialect/Index/IR/IndexOps.h>
  <mlir/Dialect/MemRef/IR/MemRef.h> <mlir/Dialect/SCF/IR/SCF.h> <mlir/Dialect/Tensor/IR/Tensor.h>
  <mlir/Dialect/UB/IR/UBOps.h> <mlir/Dialect/Vector/IR/VectorOps.h>
  <mlir/IR/Builders.h> <mlir/IR/BuiltinOps.h> <mlir/IR/IRMapping.h> <mlir/IR/IntegerSet.h>
  <mlir/IR/Matchers.h> <mlir/Pass/PassManager.h>
  <llvm/ADT/TypeSwitch.h> <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h>)
set_target_properties(LoopfuzzPrelude PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_library(LoopfuzzSanitizerDefaults OBJECT "${PROJECT_SOURCE_DIR}/tools/sanitizers/Defaults.cpp")

function(loopfuzz_use_prelude target)
  target_link_libraries(${target} PRIVATE LoopfuzzFlags)
  target_precompile_headers(${target} REUSE_FROM LoopfuzzPrelude)
endfunction()

# loopfuzz_add_library(NAME [FOLDERS FOLDER...] [UNITY COUNT] [LINK LIBRARY...])
# Of all the sources in the folders, or else in the current one. Small files that share their
# headers compile several times faster together, COUNT at a time.
function(loopfuzz_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" UNITY "FOLDERS;LINK")
  if(NOT arg_FOLDERS)
    set(arg_FOLDERS .)
  endif()
  list(TRANSFORM arg_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
  add_library(${name} STATIC ${sources})
  if(arg_UNITY)
    set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${arg_UNITY})
  endif()
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  loopfuzz_use_prelude(${name})
  target_link_libraries(${name} PUBLIC ${arg_LINK})
endfunction()

# loopfuzz_add_program(NAME SOURCE... [LINK LIBRARY...]): runs the instrumented MLIR.
function(loopfuzz_add_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LINK)
  add_executable(${name} ${arg_UNPARSED_ARGUMENTS} $<TARGET_OBJECTS:LoopfuzzSanitizerDefaults>)
  loopfuzz_use_prelude(${name})
  target_compile_options(${name} PRIVATE -fPIC)
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  # Link options come first on the command line. So the instrumented objects keep
  # their packaged twins out, and their copy of each inline function wins.
  target_link_options(${name} PRIVATE "@${INSTRUMENTED_OBJECTS}" ${LOOPFUZZ_LINK_FLAGS})
  set_property(TARGET ${name} APPEND PROPERTY LINK_DEPENDS "${INSTRUMENTED_OBJECTS}")
  add_dependencies(${name} instrumented-mlir)
endfunction()
