#!/usr/bin/env bash
# Sets up, fuzzes for 2 minutes and prints the findings.
# Arguments go to `loopfuzz fuzz`, and override the time.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

"$ROOT/ci/setup.sh"
exec "$BUILD/bin/loopfuzz" fuzz --time 2m "$@"
