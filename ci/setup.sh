#!/usr/bin/env bash
# Installs what is missing and builds the tools into build/bin.
# --mlir 23, --mlir main or --mlir FOLDER, a build of llvm-project, builds against that MLIR, into
# build-23/, build-main/ or build-own/. --update first fetches Debian's latest packages of it.
# Other arguments name CMake targets to build in place of all of them. -D ones go to CMake.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

choose_mlir "$@"
definitions=() targets=() update=
for argument in "${ARGUMENTS[@]}"; do
  case $argument in
  -D*) definitions+=("$argument") ;;
  --update) update=$argument ;;
  -*) die "unknown option $argument" ;;
  *) targets+=("$argument") ;;
  esac
done
[[ -z $update || ($MLIR != "$STABLE_MLIR" && $MLIR != /*) ]] ||
  die "--update is for the versions that are unpacked into the cache"
# Without this, whoever sets it would take Debian's MLIR for their own.
[[ -z ${LOOPFUZZ_LLVM_SRC:-} ]] || die "LOOPFUZZ_LLVM_SRC is gone: give that tree's build as --mlir"

need_packages cmake ninja-build dpkg-dev patch xz-utils clang-22 lld-22 libclang-rt-22-dev \
  llvm-22 llvm-22-dev llvm-22-tools libmlir-22-dev mlir-22-tools \
  python3 python3-argcomplete python3-jinja2 python3-markdown-it python3-rich

sysroot=
if [[ $MLIR == "$STABLE_MLIR" ]]; then
  llvm_source=$("$ROOT/ci/fetch-mlir.sh")
  prefix=$(llvm-config-22 --prefix)
elif [[ $MLIR == /* ]]; then
  llvm_source=$("$ROOT/ci/check-llvm-build.sh" "$MLIR")
  prefix=$MLIR
else
  sysroot=$("$ROOT/ci/unpack-mlir.sh" "$MLIR" "$update")
  prefix=$(realpath "$sysroot/llvm")
  llvm_source=$(realpath -qe "$sysroot/source") ||
    say "no source matches the packages of MLIR $MLIR, so it runs without its assertions or coverage"
fi

# CMake remembers where it found each library.
if [[ -f $BUILD/CMakeCache.txt &&
  $(sed -n 's/^MLIR_DIR:[A-Z]*=//p' "$BUILD/CMakeCache.txt") != "$prefix/lib/cmake/mlir" ]]; then
  definitions+=(--fresh)
fi
# Flags that are meant for other projects could keep this one from linking with MLIR.
unset CFLAGS CXXFLAGS LDFLAGS CMAKE_BUILD_TYPE
cmake -G Ninja -S "$ROOT" -B "$BUILD" --log-level=WARNING \
  -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_SYSROOT="$sysroot" \
  -DMLIR_DIR="$prefix/lib/cmake/mlir" -DLLVM_DIR="$prefix/lib/cmake/llvm" -DLOOPFUZZ_MLIR="$MLIR" \
  -DLOOPFUZZ_LLVM_SRC="$llvm_source" -DLOOPFUZZ_CACHE="$CACHE" "${definitions[@]}" >&2

# One after the other: each of the two builds takes every core.
cmake --build "$BUILD" --target instrumented-mlir >&2
cmake --build "$BUILD" -j "$(nproc)" --target "${targets[@]:-all}" >&2
