#!/usr/bin/env bash
# Prints the path of the source tree that matches the installed MLIR package,
# after fetching it into the cache if it is not there yet.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=ci/private-apt.sh
source "$ROOT/ci/private-apt.sh"

read -r package version < <(dpkg-query -W -f='${source:Package} ${source:Version}\n' libmlir-22-dev)
tree=$(source_folder "$version")

fetch() {
  local uri suite component work=$tree.partial
  read -r uri suite component < <(apt-cache madison libmlir-22-dev |
    awk -v version="$version" '$3 == version { sub("/", " ", $6); print $5, $6; exit }') ||
    die "apt does not offer MLIR $version: run apt-get update and upgrade libmlir-22-dev"
  private_apt "$work" "deb-src $uri $suite $component"
  fetch_source "$work" "$package" "$version" || die "could not fetch the source of MLIR $version"
  mv "$work/tree" "$tree"
  rm -rf "$work"
}

mkdir -p "$CACHE"
exec 9>"$tree.lock"
flock 9
[[ -d $tree ]] || fetch >&2
echo "$tree"
