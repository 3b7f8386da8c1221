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
# Debian has no actionlint.
actionlint=$(command -v actionlint || echo "$CACHE/actionlint/bin/actionlint")
if [[ ! -x $actionlint ]]; then
  command -v micromamba >/dev/null || die "put actionlint on PATH, or micromamba to install it"
  micromamba create -q -y -p "$CACHE/actionlint" --override-channels -c conda-forge actionlint
fi
"$actionlint" ci/github/*.yml
ci/check_layers.py
/usr/bin/python3 -m flake8
/usr/bin/python3 -m mypy --strict python/loopfuzz bench ci/check_layers.py
files '*.cpp' '*.h' | xargs -0 clang-format-22 --dry-run --Werror
# By translation unit, since many sources are compiled several at a time.
run-clang-tidy-22 -p "$BUILD" -j "$(nproc)" -quiet -hide-progress
say "lint passed"
