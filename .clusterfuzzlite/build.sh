#!/usr/bin/env bash
# Builds the targets into $OUT, with all that they need to run elsewhere. Runs in the project's root.
set -euo pipefail
shopt -s nullglob
export LOOPFUZZ_BUILD=${LOOPFUZZ_BUILD:-$WORK/build}
# shellcheck source=ci/common.sh
source ci/common.sh

[[ ${SANITIZER:-address} == address ]] ||
  die "SANITIZER must be address: that build checks for undefined behaviour too"
[[ ! -e $OUT/regressions || -e $OUT/loopfuzz-loops.options ]] ||
  die "$OUT/regressions is not from an earlier bundle, and would be replaced: set another OUT"
need_packages zip

# The packaged MLIR needs libstdc++, and cmake/Instrumentation.cmake decides which files get
# sanitizers, counters and debug information: counters in the harness would be noise.
usable_flags() {
  local flags flag kept=()
  read -ra flags <<<"$1"
  for flag in "${flags[@]}"; do
    [[ $flag =~ ^-(stdlib=|f(no-)?sanitize|O|g) ]] || kept+=("$flag")
  done
  echo "${kept[*]}"
}

# One program serves for all targets, since it goes by the name that it is run under.
program=$BUILD/bin/loopfuzz-case
ci/setup.sh --mlir "$STABLE_MLIR" "-DCMAKE_C_COMPILER=$CC" "-DCMAKE_CXX_COMPILER=$CXX" \
  "-DCMAKE_C_FLAGS=$(usable_flags "$CFLAGS")" "-DCMAKE_CXX_FLAGS=$(usable_flags "$CXXFLAGS")" \
  "-DLOOPFUZZ_FUZZING_ENGINE=$LIB_FUZZING_ENGINE" loopfuzz-case

mkdir -p "$OUT/lib"
# Never stripped: signatures come from the target's own symbols and debug information.
"$BUILD/llvm-bin/llvm-objcopy" --compress-debug-sections=zstd "$program" "$OUT/program"

names=$("$program" catalog |
  /usr/bin/python3 -c 'import json, sys; print(*{p["target"] for p in json.load(sys.stdin)["passes"]})')
for name in $names; do
  target=$OUT/loopfuzz-$name
  ln -f "$OUT/program" "$target"

  rm -f "${target}_seed_corpus.zip"
  printf '%s\n' corpus/{"$name",any}/* | zip -q -@ "${target}_seed_corpus.zip"

  # A service's defaults would keep the target from catching known crashes itself.
  cat >"$target.options" <<EOF
[libfuzzer]
max_len = 65536
detect_leaks = 0

[asan]
detect_leaks = 0
handle_abort = 1
handle_segv = 1
handle_sigbus = 1
handle_sigfpe = 1
handle_sigill = 1
allow_user_segv_handler = 1
EOF
done
rm "$OUT/program"

# All but the C library, which has to match the loader of the machine that runs the targets.
ldd "$program" |
  awk '$2 == "=>" && $1 !~ /^lib(c|m|dl|rt|pthread|resolv)\.so/ { print $3 }' |
  xargs -d '\n' cp -t "$OUT/lib"

rm -rf "$OUT/regressions"
cp -r regressions "$OUT"
