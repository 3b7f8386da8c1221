#!/usr/bin/env bash
# check-llvm-build.sh FOLDER: prints the llvm-project tree that the build folder was made from, or
# says why loopfuzz could not be built against it. Nothing in the folder is changed.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

folder=$1
setting() { sed -n "s/^$1:[A-Z]*=//p" "$folder/CMakeCache.txt"; }
stated() { sed -n "s/^set($1 \(.*\))\$/\1/p" "$folder/lib/cmake/llvm/LLVMConfig.cmake"; }
is_on() { [[ ! ${1^^} =~ ^(|0|OFF|NO|FALSE|N)$ ]]; }
refuse() { die "cannot use $folder: $*"; }

[[ -f $folder/CMakeCache.txt && -f $folder/lib/cmake/llvm/LLVMConfig.cmake ]] ||
  refuse "it is not a build folder of llvm-project. Give the folder that holds CMakeCache.txt."
[[ -f $folder/lib/cmake/mlir/MLIRConfig.cmake ]] ||
  refuse "it has no MLIR. Configure it with -DLLVM_ENABLE_PROJECTS=mlir."
[[ $(setting CMAKE_CACHEFILE_DIR) -ef $folder ]] ||
  refuse "it was moved from $(setting CMAKE_CACHEFILE_DIR), and its files name that place."
tree=$(dirname "$(setting LLVM_EXTERNAL_MLIR_SOURCE_DIR)")
[[ -f $tree/mlir/lib/IR/Operation.cpp ]] || refuse "its source, $tree, is gone."
(($(stated LLVM_VERSION_MAJOR) >= STABLE_MLIR)) ||
  refuse "it is MLIR $(stated LLVM_PACKAGE_VERSION). For one before $STABLE_MLIR, give its" \
    "mlir-opt to loopfuzz as --opt."

# The harness is compiled by Debian's clang, with libstdc++, ASan and UBSan.
type=$(setting CMAKE_BUILD_TYPE)
flags="$(setting CMAKE_CXX_FLAGS) $(setting "CMAKE_CXX_FLAGS_${type^^}") $(stated LLVM_DEFINITIONS)"
if is_on "$(setting LLVM_ENABLE_LIBCXX)" || [[ $flags =~ -stdlib=libc\+\+|_GLIBCXX_DEBUG ]]; then
  refuse "loopfuzz needs plain libstdc++, and it has libc++ or the containers of _GLIBCXX_DEBUG."
fi
[[ $(setting LLVM_USE_SANITIZER) =~ ^(Address|Undefined|\;)*$ ]] ||
  refuse "LLVM_USE_SANITIZER=$(setting LLVM_USE_SANITIZER) does not go with AddressSanitizer."
if is_on "$(setting LLVM_ENABLE_LTO)" || [[ $flags == *-flto* ]]; then
  refuse "with LTO, its libraries hold no machine code. Configure it with -DLLVM_ENABLE_LTO=OFF."
fi
[[ -z $(setting CMAKE_CONFIGURATION_TYPES) ]] ||
  refuse "it has several configurations. Use the generator Ninja or Unix Makefiles."

# loopfuzz links what mlir-opt does, and compiles sources that have to match those libraries.
remedy="Run: cmake --build $(printf %q "$folder") --target mlir-opt mlir-tblgen"
[[ -x $folder/bin/mlir-opt && -x $folder/bin/mlir-tblgen ]] || refuse "it is not built. $remedy"
newer=$(find "$tree"/{mlir,llvm}/{include,lib} -newer "$folder/bin/mlir-opt" -type f \
  \( -name '*.cpp' -o -name '*.h' -o -name '*.td' \) -print -quit)
# A newer file need not be part of mlir-opt, and only Ninja can tell without building.
if [[ -n $newer && -f $folder/build.ninja ]]; then
  [[ $(ninja -C "$folder" -n mlir-opt 2>&1) == *"no work to do"* ]] ||
    refuse "it is older than its source, such as $newer. $remedy"
elif [[ -n $newer ]]; then
  say "$newer is newer than $folder/bin/mlir-opt. If mlir-opt depends on it, build that first."
fi
realpath "$tree"
