"""Where the built tools, LLVM's tools and the project's data are."""

import hashlib
import json
import os
import subprocess
from functools import cache
from pathlib import Path

from loopfuzz.errors import UserError

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("LOOPFUZZ_BUILD", ROOT / "build"))
# An installation is laid out as a built checkout is, but nothing writes to it.
INSTALLED = (ROOT / "INSTALLED").exists()

# The target of another project's passes; its `loopfuzz_add_fuzzer` made BUILD.
CUSTOM = "custom"
IS_CUSTOM = (BUILD / "bin" / f"loopfuzz-{CUSTOM}").is_symlink()


def _user_folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or os.path.expanduser(default), "loopfuzz")


CACHE = Path(os.environ.get("LOOPFUZZ_CACHE") or _user_folder("XDG_CACHE_HOME", "~/.cache"))
# Holds the user's copies of an installation's data, once a command has had to change them.
USER_DATA = (_user_folder("XDG_DATA_HOME", "~/.local/share")
             / (f"fuzzers/{BUILD.name}" if IS_CUSTOM else ""))
CORPUS, REGRESSIONS = (
    USER_DATA / name if INSTALLED and os.path.isdir(USER_DATA / name) else ROOT / name
    for name in ("corpus", "regressions"))


def cache_key(*parts: object) -> str:
    """Names an entry of CACHE after all that it depends on."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _existing(path: Path) -> Path:
    if not path.exists():
        remedy = ("build the fuzzer" if IS_CUSTOM else
                  "install loopfuzz and its dependencies again" if INSTALLED else "run ci/setup.sh")
        raise UserError(f"{path} is missing: {remedy}")
    return path


def built(name: str) -> Path:
    """One of the project's own programs."""
    return _existing(BUILD / "bin" / name)


def llvm_tool(name: str) -> Path:
    """A stock program of the LLVM that the project was built against."""
    return _existing(BUILD / "llvm-bin" / name).resolve()


@cache
def describe_version(tool: Path) -> str:
    # The tool may hang, or print anything, and loopfuzz-case is made for that.
    said = subprocess.run([built("loopfuzz-case"), "tool-version", "--", tool],
                          stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout
    return str(json.loads(said)["text"])


def has_assertions(tool: Path) -> bool:
    return "with assertions" in describe_version(tool)
