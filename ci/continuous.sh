#!/usr/bin/env bash
# The two steps of scheduled fuzzing, after ci/setup.sh. STATE is kept between runs.
#
#   continuous.sh fuzz STATE CAMPAIGNS/NAME [OPTION...]   one shard; options go to `loopfuzz fuzz`
#   continuous.sh merge STATE CAMPAIGNS [REGRESSIONS]     exits with 1 if a finding is new
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"
shopt -s nullglob
PATH=$BUILD/bin:$BUILD/llvm-bin:$PATH

mlir_property() {
  /usr/bin/python3 -c 'import json, sys; print(json.load(sys.stdin)[sys.argv[1]])' "$1" \
    <"$BUILD/mlir.json"
}

[[ $# -ge 3 && $1 =~ ^(fuzz|merge)$ ]] ||
  die "usage: $0 fuzz STATE CAMPAIGN [OPTION...] | merge STATE CAMPAIGNS [REGRESSIONS]"
step=$1 state=$2 folder=$3
shift 3
mkdir -p "$state"/{corpus,reported}

if [[ $step == fuzz ]]; then
  mkdir -p "$folder"
  cp -rn "$state/corpus" "$folder"
  say "starting from $(find "$state/corpus" -type f | wc -l) entries of earlier runs"
  # loopfuzz has to accept the base, and the base's libraries have to be there still.
  if { loopfuzz repro - --pipeline cse --base "$state/base" <<<'module {}' &&
    "$state/base/bin/loopfuzz-case" catalog; } >/dev/null 2>&1; then
    set -- --base "$state/base" "$@"
  elif [[ -d $state/base ]]; then
    say "the last run's build does not go with this one, so no finding is marked as introduced"
  fi
  exec loopfuzz fuzz --out "$folder" "$@"
fi

shards=()
for summary in "$folder"/*/summary.json; do
  shards+=("$(dirname "$summary")")
  # A shard that was cut short has left samples.
  loopfuzz fuzz --time 0 --out "${shards[-1]}" >/dev/null
done
((${#shards[@]})) || die "no shard left a campaign in $folder"

for result in "$folder"/{junit.xml,summary.md}; do
  [[ ! -s $result ]] || grep -qE '^(# loopfuzz: |<testsuite name="loopfuzz")' "$result" ||
    die "$result was not written by loopfuzz: move it"
done

known=$(mktemp -d)
trap 'rm -rf "$known"' EXIT

# Forget what is fixed, so that its return is news. One pass proves nothing of a fault that varies.
cp -r "$state/reported" "${shards[0]}/tests/lit.cfg.py" "$known"
{ lit "$known" || true; } 2>/dev/null |
  sed -nE '/-(hang|nondeterministic)-/d; s/^XPASS: campaign :: (reported\/.*) \(.*/\1/p' |
  while read -r test; do
    say "fixed: $test"
    mkdir -p "$state/fixed"
    mv --backup=numbered "$state/$test" "$state/fixed"
    rm "$known/$test"
  done
cp -r "${1:-$ROOT/regressions}" "$known/regressions"

status=0
loopfuzz report "${shards[@]}" --regressions "$known" --fail-on-new \
  --junit "$folder/junit.xml" --markdown "$known/summary.md" || status=$?
# With a summary, 2 only says that a pass was not tested, and the night's work is still kept.
[[ -f $known/summary.md ]] || exit 2
tee "$folder/summary.md" <"$known/summary.md" >>"${GITHUB_STEP_SUMMARY:-/dev/null}"

loopfuzz corpus merge "${shards[@]}" --corpus "$state/corpus"
if ! rmdir "$state/corpus" 2>/dev/null && [[ $(mlir_property is_instrumented) == True ]]; then
  loopfuzz corpus prune --corpus "$state/corpus"
fi
loopfuzz promote "${shards[@]}" --regressions "$state/reported" >/dev/null
# An MLIR that moves is the next run's base.
if [[ $(mlir_property choice) != "$STABLE_MLIR" ]]; then
  install -D -t "$state/base/bin" "$BUILD/bin/loopfuzz-case"
  cp "$BUILD/mlir.json" "$state/base"
fi
exit "$status"
