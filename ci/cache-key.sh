#!/usr/bin/env bash
# Prints a key that changes whenever a cached build would be compiled again: with the compiler,
# with a package that brings headers, or with the project's own flags. It needs only apt's lists.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

packages=(clang-22 libclang-common-22-dev libclang-rt-22-dev libmlir-22-dev llvm-22-dev libc6-dev
  linux-libc-dev libstdc++-12-dev)
{
  apt-cache show --no-all-versions "${packages[@]}" | grep -E '^(Package|Version): '
  find "$ROOT/cmake" "$ROOT"/dialects/*/Sources.cmake -type f -print0 | LC_ALL=C sort -z | xargs -0 cat
} | sha256sum | cut -c1-16
