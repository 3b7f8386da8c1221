# shellcheck shell=bash
# Downloads from Debian that leave the system's apt set-up alone, and need no root.

# private_apt FOLDER LINE...: makes FOLDER anew for an apt that has these sources and no package
# installed. Sets APT to the options that choose it.
private_apt() {
  local work=$1
  rm -rf "$work"
  mkdir -p "$work"/{empty,lists/partial,archives/partial}
  printf '%s\n' "${@:2}" >"$work/sources.list"
  : >"$work/status"
  cat >"$work/apt.conf" <<END
Dir { State "$work"; State::status "$work/status"; Cache "$work"; Log "$work"; };
Dir::Etc { SourceList "$work/sources.list"; SourceParts "$work/empty"; };
Dir::Etc { Preferences "$work/empty/none"; PreferencesParts "$work/empty"; };
APT { Sandbox::User "$(id -un)"; Install-Recommends "false"; Default-Release ""; };
#clear APT::Update;
END
  APT=(-c "$work/apt.conf")
  apt-get "${APT[@]}" -qq --error-on=any update || die "could not get Debian's lists of packages"
}

source_folder() { echo "$CACHE/source-${1//[^A-Za-z0-9.]/-}"; }

# fetch_source FOLDER PACKAGE VERSION: unpacks its mlir/ into FOLDER/tree, with the private apt.
fetch_source() {
  say "fetching the source of MLIR $3"
  rm -rf "$1/tree" "$1"/*.orig.tar.xz
  mkdir "$1/tree"
  (cd "$1" && apt-get "${APT[@]}" -qq source --download-only "$2=$3" 2>"$1/log") ||
    # A mirror may have dropped Debian's own files of an old version, which are not needed.
    compgen -G "$1/*.orig.tar.xz" >/dev/null || { say "$(head -1 "$1/log")" && return 1; }
  tar -xf "$1"/*.orig.tar.xz -C "$1/tree" --strip-components=1 --wildcards \
    --no-wildcards-match-slash --no-same-owner '*/mlir'
}
