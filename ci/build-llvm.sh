#!/usr/bin/env bash
# build-llvm.sh CHECKOUT COMMIT: builds that commit of llvm-project in the cache, and prints the
# folder to give to ci/setup.sh as --mlir. The cache has its own copy of the source, in which only
# the files that differ from the last commit's get a new time. So only those are compiled again.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

(($# == 2)) || die "usage: $0 CHECKOUT COMMIT"
need_packages clang-22 cmake git lld-22 ninja-build python3
repository=$(git -C "$1" rev-parse --absolute-git-dir) || die "$1 is not a Git checkout"
commit=$(git -C "$1" rev-parse --verify --quiet "$2^{commit}") || die "$1 has no commit $2"
mkdir -p "$CACHE/llvm/source"
home=$(realpath "$CACHE/llvm")
exec 9>"$home/lock"
flock 9

in_copy() {
  GIT_INDEX_FILE=$home/index git -C "$home/source" --git-dir="$repository" --work-tree=. \
    -c core.sparseCheckout=false "$@"
}
# A restored cache has other inodes, and Git would take every file for changed.
in_copy update-index -q --refresh >/dev/null || true
in_copy read-tree --reset -u "$commit"

{
  cmake -G Ninja -S "$home/source/llvm" -B "$home/build" --log-level=WARNING \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 \
    -DLLVM_ENABLE_PROJECTS=mlir -DLLVM_ENABLE_ASSERTIONS=ON -DLLVM_TARGETS_TO_BUILD=host \
    -DLLVM_USE_LINKER=lld -DLLVM_APPEND_VC_REV=OFF
  cmake --build "$home/build" --target mlir-opt mlir-tblgen mlir-runner
} >&2
echo "$home/build"
