#!/usr/bin/env bash
# Sets up and runs the regressions and the tests.
# --mlir chooses MLIR's version. Other arguments go to pytest.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

choose_mlir "$@"
"$ROOT/ci/setup.sh" --mlir "$MLIR" all faulty-case
need_packages python3-psutil python3-pytest python3-pytest-xdist mlir-19-tools \
  chromium chromium-driver python3-selenium g++ git zip
cd "$ROOT"
export LOOPFUZZ_BUILD=$BUILD
"$BUILD/llvm-bin/lit" -sv regressions
/usr/bin/python3 -m pytest -q -n "$(nproc)" --dist loadgroup "${ARGUMENTS[@]}"
