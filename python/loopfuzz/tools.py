"""Where the built tools, LLVM's tools and the project's data are."""

import os
import subprocess
from pathlib import Path

from loopfuzz.errors import UserError

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("LOOPFUZZ_BUILD", ROOT / "build"))
CORPUS = ROOT / "corpus"
REGRESSIONS = ROOT / "regressions"


def _existing(path: Path) -> Path:
    if not path.exists():
        raise UserError(f"{path} is missing: run ci/setup.sh")
    return path


def built(name: str) -> Path:
    """One of the project's own programs."""
    return _existing(BUILD / "bin" / name)


def llvm_tool(name: str) -> Path:
    """A stock program of the LLVM that the project was built against."""
    return _existing(BUILD / "llvm-bin" / name).resolve()


def installed_versions() -> dict[str, Path]:
    """Every mlir-opt-N on PATH, oldest first."""
    found = {path.name: path for folder in reversed(os.get_exec_path())
             for path in Path(folder).glob("mlir-opt-[0-9]*")
             if path.name.removeprefix("mlir-opt-").isdigit() and os.access(path, os.X_OK)}
    return dict(sorted(found.items(), key=lambda entry: (len(entry[0]), entry[0])))


def describe_version(tool: Path) -> str:
    return subprocess.run([tool, "--version"], stdin=subprocess.DEVNULL, capture_output=True,
                          text=True).stdout


def has_assertions(tool: Path) -> bool:
    return "with assertions" in describe_version(tool)
