#!/usr/bin/env bash
# Prints the path of the source tree that matches the installed MLIR package,
# after fetching it into the cache if it is not there yet.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

read -r package version < <(dpkg-query -W -f='${source:Package} ${source:Version}\n' libmlir-22-dev)
tree=$CACHE/source-${version//[^A-Za-z0-9.]/-}

fetch() {
  local uri suite component
  read -r uri suite component < <(apt-cache madison libmlir-22-dev |
    awk -v version="$version" '$3 == version { sub("/", " ", $6); print $5, $6; exit }') ||
    die "apt does not offer MLIR $version: run apt-get update and upgrade libmlir-22-dev, or set LOOPFUZZ_LLVM_SRC"

  # Private lists leave the system's apt set-up alone, and need no root.
  local work=$tree.partial
  rm -rf "$work"
  mkdir -p "$work"/{sources,lists/partial,cache}
  echo "deb-src $uri $suite $component" >"$work/sources/mlir.list"
  local apt=(apt-get -qq -o Dir::Etc::SourceList=/dev/null -o "Dir::Etc::SourceParts=$work/sources"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
  say "fetching the source of MLIR $version"
  "${apt[@]}" update
  (cd "$work" && "${apt[@]}" source --download-only "$package=$version")

  mkdir "$work/tree"
  tar -xf "$work"/*.orig.tar.xz -C "$work/tree" --strip-components=1 --wildcards --no-wildcards-match-slash \
    --no-same-owner '*/mlir'
  mv "$work/tree" "$tree"
  rm -rf "$work"
}

mkdir -p "$CACHE"
exec 9>"$tree.lock"
flock 9
[[ -d $tree ]] || fetch >&2
echo "$tree"
