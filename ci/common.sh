# shellcheck shell=bash
# Paths, options and package installation that the scripts in this folder share.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILD=${LOOPFUZZ_BUILD:-$ROOT/build}
CACHE=${LOOPFUZZ_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/loopfuzz}
export ROOT BUILD CACHE

say() { printf 'loopfuzz: %s\n' "$*" >&2; }

die() {
  say "$*"
  exit 2
}

# The version that Debian 12 installs. All others are unpacked into the cache.
STABLE_MLIR=22

# Takes --mlir out of a script's arguments. Sets MLIR and BUILD, and ARGUMENTS to the others.
# MLIR is a version, or the absolute path of the user's own build of llvm-project.
choose_mlir() {
  # A build folder keeps its MLIR until it is given another.
  MLIR=$(sed -n 's/^LOOPFUZZ_MLIR:STRING=//p' "$BUILD/CMakeCache.txt" 2>/dev/null) || true
  MLIR=${MLIR:-$STABLE_MLIR} ARGUMENTS=()
  while (($#)); do
    case $1 in
    --mlir=*) MLIR=${1#*=} ;;
    --mlir) MLIR=${2:-} && shift $(($# > 1)) ;;
    *) ARGUMENTS+=("$1") ;;
    esac
    shift
  done
  local name=$MLIR
  if [[ $MLIR =~ ^[0-9]+$ ]]; then
    ((10#$MLIR >= STABLE_MLIR)) ||
      die "MLIR $MLIR is too old to build against: give its mlir-opt to loopfuzz as --opt"
  elif [[ $MLIR != main ]]; then
    [[ -d $MLIR ]] ||
      die "--mlir takes a release such as 23, main, or a build folder of llvm-project, not '$MLIR'"
    MLIR=$(realpath "$MLIR") name=own
  fi
  if [[ $MLIR != "$STABLE_MLIR" ]]; then
    BUILD=${LOOPFUZZ_BUILD:-$ROOT/build-$name}
    export LOOPFUZZ_BUILD=$BUILD
  fi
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
