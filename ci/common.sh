# shellcheck shell=bash
# Paths and package installation that the scripts in this folder share.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD=${LOOPFUZZ_BUILD:-$ROOT/build}
CACHE=${LOOPFUZZ_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/loopfuzz}
export ROOT BUILD CACHE

say() { printf 'loopfuzz: %s\n' "$*" >&2; }

die() {
  say "$*"
  exit 2
}

# Installs those of the named Debian packages that are missing.
need_packages() {
  local package missing=() sudo=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID == 0)); then
    say "installing ${missing[*]}"
  else
    say "using sudo to install ${missing[*]}"
    command -v sudo >/dev/null || die "there is no sudo: install them as root, then run this again"
    sudo=(sudo)
  fi
  # One broken third-party source must not stop the packages that Debian serves.
  "${sudo[@]}" apt-get update -qq || say "apt-get update failed; trying the lists at hand"
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 ||
    die "could not install ${missing[*]}"
}
