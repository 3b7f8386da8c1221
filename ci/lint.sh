#!/usr/bin/env bash
# Checks the format and the lints of all code, and the types of the Python source.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

"$ROOT/ci/setup.sh" all faulty-case
need_packages clang-format-22 clang-tidy-22 flake8 git mypy shellcheck
cd "$ROOT"

files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

files '*.sh' .ci/run | xargs -0 shellcheck
/usr/bin/python3 -m flake8
/usr/bin/python3 -m mypy --strict python/loopfuzz bench
files '*.cpp' '*.h' | xargs -0 clang-format-22 --dry-run --Werror
# By translation unit, since many sources are compiled several at a time.
run-clang-tidy-22 -p "$BUILD" -j "$(nproc)" -quiet -hide-progress
say "lint passed"
