#!/usr/bin/env bash
# Installs what is missing and builds the tools into build/bin.
# Arguments name CMake targets to build in place of all of them. Leading -D ones go to CMake.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

definitions=()
while [[ ${1:-} == -D* ]]; do
  definitions+=("$1")
  shift
done

need_packages cmake ninja-build dpkg-dev patch xz-utils clang-22 lld-22 libclang-rt-22-dev \
  llvm-22 llvm-22-dev llvm-22-tools libmlir-22-dev mlir-22-tools \
  python3 python3-argcomplete python3-jinja2 python3-markdown-it python3-rich

if [[ -n ${LOOPFUZZ_LLVM_SRC:-} ]]; then
  [[ -n ${MLIR_DIR:-} ]] ||
    die "LOOPFUZZ_LLVM_SRC needs MLIR_DIR too: the lib/cmake/mlir folder of that tree's build"
  llvm_source=$(realpath "$LOOPFUZZ_LLVM_SRC")
  mlir_dir=$(realpath "$MLIR_DIR")
else
  llvm_source=$("$ROOT/ci/fetch-mlir.sh")
  mlir_dir=$(llvm-config-22 --prefix)/lib/cmake/mlir
fi

cmake -G Ninja -S "$ROOT" -B "$BUILD" --log-level=WARNING -ULLVM_DIR \
  -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 -DMLIR_DIR="$mlir_dir" \
  -DLOOPFUZZ_LLVM_SRC="$llvm_source" -DLOOPFUZZ_CACHE="$CACHE" "${definitions[@]}" >&2

# One after the other: each of the two builds takes every core.
cmake --build "$BUILD" --target instrumented-mlir >&2
cmake --build "$BUILD" -j "$(nproc)" --target "${@:-all}" >&2
