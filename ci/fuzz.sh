#!/usr/bin/env bash
# Sets up, fuzzes for 2 minutes and prints the findings.
# --mlir chooses MLIR's version. Other arguments go to `loopfuzz fuzz`, and override the time.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

choose_mlir "$@"
"$ROOT/ci/setup.sh" --mlir "$MLIR"
exec "$BUILD/bin/loopfuzz" fuzz --time 2m "${ARGUMENTS[@]}"
