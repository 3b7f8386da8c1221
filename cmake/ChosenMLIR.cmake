# What follows from the MLIR that was found: the flags that its libraries need of their users, and
# LOOPFUZZ_LLVM_BIN, a folder of stock tools.

set(LOOPFUZZ_MLIR 22 CACHE STRING "What ci/setup.sh was given as --mlir")

# LLVM's headers follow its configuration by themselves, but for these.
if(NOT LLVM_ENABLE_RTTI)
  list(APPEND LOOPFUZZ_COMMON_FLAGS -fno-rtti)
endif()
string(REGEX MATCHALL "-D(EXPENSIVE_CHECKS|_GLIBCXX_USE_CXX11_ABI=0)" abi "${LLVM_DEFINITIONS}")
list(APPEND LOOPFUZZ_COMMON_FLAGS ${abi})

# Debian's own MLIR has every tool beside it. Any other takes from there the tools that read what
# the compiler writes, and those that its build has left out.
set(LOOPFUZZ_REFERENCE_BIN /usr/lib/llvm-22/bin)
set(LOOPFUZZ_LLVM_BIN "${LLVM_TOOLS_BINARY_DIR}")
if(NOT LOOPFUZZ_MLIR STREQUAL 22)
  string(SHA256 key "${LLVM_TOOLS_BINARY_DIR}")
  string(SUBSTRING "${key}" 0 16 key)
  set(LOOPFUZZ_LLVM_BIN "${LOOPFUZZ_CACHE}/tools-${key}")
  file(MAKE_DIRECTORY "${LOOPFUZZ_LLVM_BIN}")
  function(loopfuzz_link_tools folder)
    foreach(tool IN LISTS ARGN)
      if(EXISTS "${folder}/${tool}")
        file(CREATE_LINK "${folder}/${tool}" "${LOOPFUZZ_LLVM_BIN}/${tool}" SYMBOLIC)
      endif()
    endforeach()
  endfunction()
  set(test_tools FileCheck count not split-file)
  loopfuzz_link_tools("${LOOPFUZZ_REFERENCE_BIN}" ${test_tools}
    lit llvm-cov llvm-objcopy llvm-objdump llvm-profdata llvm-symbolizer)
  loopfuzz_link_tools("${LLVM_TOOLS_BINARY_DIR}" ${test_tools}
    mlir-opt mlir-reduce mlir-runner mlir-tblgen mlir-translate)
endif()

# The version of the messages between programs: see support/Messages.h. Two builds can be compared
# if theirs agree, so raise it with each change to a message.
set(LOOPFUZZ_PROTOCOL 1)

# What the Python package knows of the build.
set(is_instrumented false)
if(LOOPFUZZ_LLVM_SRC)
  set(is_instrumented true)
endif()
string(REGEX REPLACE "[\\\"]" "\\\\\\0" choice "${LOOPFUZZ_MLIR}")
set(LOOPFUZZ_MLIR_JSON "{\"version\": \"${LLVM_PACKAGE_VERSION}\", \"choice\": \"${choice}\", \
\"is_instrumented\": ${is_instrumented}, \"protocol\": ${LOOPFUZZ_PROTOCOL}}")
