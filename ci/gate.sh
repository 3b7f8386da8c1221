#!/usr/bin/env bash
# gate.sh CHECKOUT RESULTS [OPTION...]: gates a pull request, after ci/setup.sh.
# CHECKOUT is at the request's merge commit, in llvm-project or in loopfuzz itself.
# Options go to `loopfuzz gate`.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

(($# >= 2)) || die "usage: $0 CHECKOUT RESULTS [OPTION...]"
checkout=$1 results=$2
shift 2
job_summary=${GITHUB_STEP_SUMMARY:-/dev/null}
mark=$results/.loopfuzz-gate
written=("$results"/{summary.md,junit.xml,change.patch})
for file in "${written[@]}"; do
  [[ -f $mark || ! (-e $file || -L $file) ]] ||
    die "$file is not from an earlier run of this script: move it, or name another folder"
done
mkdir -p "$results"
touch "$mark"
rm -f "${written[@]}"

if [[ ! -d $checkout/python/loopfuzz ]]; then
  changed=$(git -C "$checkout" diff --name-only HEAD^ HEAD -- mlir) ||
    die "$checkout must be a Git checkout that holds the parent of its last commit"
  if [[ -z $changed ]]; then
    echo "Nothing was gated: the change touches nothing under mlir/." | tee -a "$job_summary"
    exit 0
  fi
  git -C "$checkout" diff-tree --patch HEAD^ HEAD >"$results/change.patch"
  set -- --patch "$results/change.patch" "$@"
fi

verdict=0
"$BUILD/bin/loopfuzz" gate --out "$results/gate" --junit "$results/junit.xml" \
  --markdown "$results/summary.md" "$@" || verdict=$?
if [[ -f $results/summary.md ]]; then
  cat "$results/summary.md"
else
  echo "The gate could not test this change. The job's log gives the cause."
fi >>"$job_summary"
exit "$verdict"
