#!/usr/bin/env bash
# unpack-mlir.sh VERSION [--update]: prints a folder of the cache that holds that MLIR, from
# Debian's unstable or experimental suite, with the C library that it needs. In the folder, `llvm`
# leads to LLVM's prefix, and `source` to a matching source tree if there is one.
# Debian is asked only the first time, and with --update.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck source=ci/private-apt.sh
source "$ROOT/ci/private-apt.sh"

wanted=$1
mkdir -p "$CACHE"
CACHE=$(realpath "$CACHE")
latest=$CACHE/packages-$wanted
work=$CACHE/packages.partial

# The numbers N for which there is a package PREFIX-N-dev, the highest first.
offered() {
  apt-cache "${APT[@]}" pkgnames "$1-" | sed -n 's/^[^0-9]*-\([0-9]*\)-dev$/\1/p' | sort -rn
}

field() { apt-cache "${APT[@]}" show --no-all-versions "libmlir-$major-dev" | sed -n "s/^$1: //p"; }

# Makes the programs under $1 load their libraries from $sysroot, where they are about to be moved.
relocate() {
  local libraries=usr/lib/x86_64-linux-gnu loader=ld-linux-x86-64.so.2 file
  local patchelf=("$1/$libraries/$loader" --library-path "$1/$libraries" "$1/usr/bin/patchelf")
  ln -s usr/lib "$1/lib"
  ln -s usr/lib64 "$1/lib64"
  # Clang names headers as lib/gcc/../../include, and Ninja shortens that without following links.
  ln -s usr/include "$1/include"
  ln -s "usr/lib/llvm-$major" "$1/llvm"
  for file in "$1"/llvm/bin/*; do
    [[ -L $file ]] || ! cmp -s -n 4 "$file" <(printf '\177ELF') ||
      "${patchelf[@]}" --set-interpreter "$sysroot/$libraries/$loader" \
        --force-rpath --set-rpath "$sysroot/$libraries:$sysroot/usr/lib/llvm-$major/lib" "$file"
  done
  # A library that has a search path of its own does not use the program's.
  find "$1/llvm/lib/" "$1/$libraries"/lib{LLVM,MLIR}* -maxdepth 1 -type f -name '*.so.*' \
    -exec "${patchelf[@]}" --remove-rpath {} +
  sed -i "s|;/$libraries/|;\${_IMPORT_PREFIX}/../../../$libraries/|g" \
    "$1/llvm/lib/cmake/llvm/LLVMExports.cmake"
  # CMake would insist on programs that are in other packages, or in none.
  sed -i '/^list(APPEND _cmake_import_check_targets /d' "$1"/llvm/lib/cmake/*/*-*.cmake
}

unpack() {
  local archive
  say "fetching the packages of MLIR $version into $sysroot"
  apt-get "${APT[@]}" -qq install --download-only "libmlir-$major-dev" "mlir-$major-tools" \
    "llvm-$major"-{dev,tools} "libstdc++-$library-dev" patchelf ||
    die "could not fetch the packages of MLIR $version"
  for archive in "$work"/archives/*.deb; do
    dpkg-deb --extract "$archive" "$work/root"
  done
  relocate "$work/root"
  mv "$work/root" "$sysroot"
}

# A snapshot has only its own source. A release may do with another of its series.
source_versions() {
  local upstream=${version%-*}
  apt-cache "${APT[@]}" showsrc --only-source "$package" | sed -n 's/^Version: //p' | sort -rV |
    awk -v own="$upstream-" -v series="${upstream%.*}." '
      index($0, own) == 1 { print; next }
      index($0, series) == 1 { others = others $0 "\n" }
      END { printf "%s", others }'
}

# Sources are compiled against the packaged headers, and linked with the packaged libraries.
has_same_headers() {
  [[ -f $1/mlir/include/mlir/IR/Operation.h ]] || return
  [[ $(LC_ALL=C diff -rq "$1/mlir/include/mlir" "$sysroot/llvm/include/mlir") != *" differ"* ]]
}

find_source() {
  local candidate tree
  for candidate in $(source_versions); do
    tree=$(source_folder "$candidate")
    if [[ ! -d $tree ]]; then
      fetch_source "$work" "$package" "$candidate" || continue
      mv "$work/tree" "$tree"
    fi
    if has_same_headers "$tree"; then
      ln -s "$tree" "$sysroot/source"
      return
    fi
    say "the source of MLIR $candidate has other headers than the packages"
  done
}

update() {
  local mirror
  # shellcheck disable=SC2016 # apt's own variable
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  [[ -n $mirror ]] || die "apt knows no Debian mirror: run apt-get update"
  private_apt "$work" {deb,deb-src}" $mirror "{unstable,experimental}" main"

  major=$wanted
  [[ $wanted != main ]] || major=$(offered libmlir | sed -n 1p)
  offered libmlir | grep -x "$major" >/dev/null ||
    die "Debian has no MLIR $wanted; it has $(offered libmlir | xargs)"
  version=$(field Version)
  package=$(field Source | cut -d' ' -f1)
  [[ $wanted != main || $package == *-snapshot ]] || die "Debian has no snapshot of main now"
  # That of the default compiler, which built the packages.
  library=$(apt-cache "${APT[@]}" depends g++ | sed -n 's/^ *Depends: g++-\([0-9]*\)$/\1/p' | sed -n 1p)

  sysroot=$CACHE/packages-${version//[^A-Za-z0-9.]/-}
  [[ -d $sysroot ]] || unpack
  [[ -d $sysroot/source ]] || { rm -f "$sysroot/source" && find_source; }
  ln -sfn "$sysroot" "$latest"
  rm -rf "$work"
}

exec 9>"$CACHE/packages.lock"
flock 9
[[ -d $latest && ${2:-} != --update ]] || update >&2
realpath "$latest"
