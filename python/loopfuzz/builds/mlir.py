"""Which MLIR a build runs. cmake/ChosenMLIR.cmake writes that down."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from loopfuzz.errors import UserError
from loopfuzz.tools import BUILD, built

# Debian 12's, which is always installed. A test that names no version is about this one.
REFERENCE_VERSION = 22
REFERENCE_OPT = Path(f"/usr/lib/llvm-{REFERENCE_VERSION}/bin/mlir-opt")


def is_main(version: str) -> bool:
    """LLVM's releases start at N.1."""
    return bool(re.match(r"\d+\.0\.", version))


@dataclass(frozen=True)
class Mlir:
    version: str
    # What ci/setup.sh was given as --mlir.
    choice: str
    is_instrumented: bool
    # Of the messages of its programs.
    protocol: int

    @property
    def major(self) -> int:
        return int(self.version.partition(".")[0])

    @property
    def is_main(self) -> bool:
        return is_main(self.version)

    def __str__(self) -> str:
        return f"MLIR {self.version}" + (
            "" if self.is_instrumented else ", without its assertions or coverage")


@cache
def mlir_of(build: Path = BUILD) -> Mlir:
    try:
        return Mlir(**json.loads((build / "mlir.json").read_text(encoding="utf-8")))
    except FileNotFoundError:
        raise UserError(f"{build} was not built by this loopfuzz: run its ci/setup.sh") from None


def source_tree() -> Path:
    """The llvm-project tree that the build used."""
    built("loopfuzz-case")
    if not mlir_of().is_instrumented:
        raise UserError(f"this needs MLIR's source, and Debian has none for {mlir_of().version}: "
                        "build llvm-project, and give that to ci/setup.sh as --mlir")
    # Not in mlir.json, which is installed and so names no path of the machine that built it.
    settings = (BUILD / "CMakeCache.txt").read_text()
    return Path(re.findall(r"^LOOPFUZZ_LLVM_SRC:\w+=(.*)", settings, re.M)[0])
