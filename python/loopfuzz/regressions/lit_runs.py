"""Runs a folder of regressions through lit."""

import json
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from loopfuzz.errors import UserError
from loopfuzz.tools import llvm_tool


@dataclass(frozen=True)
class Result:
    test: Path
    code: str
    output: str

    @property
    def passed(self) -> bool:
        return self.code == "PASS"


def run_copies(folder: Path, tests: Sequence[Path], suite: Path, jobs: int,
               flags: Sequence[str] = ()) -> list[Result]:
    """Runs copies under the lit configuration in `suite`, so any folder of tests will do."""
    shutil.copytree(folder, suite, ignore=shutil.ignore_patterns("lit.cfg.py"), dirs_exist_ok=True)
    report = suite.parent / "lit.json"
    lit = subprocess.run([llvm_tool("lit"), f"-j{jobs}", "-o", report, *flags,
                          *(suite / test for test in tests)], capture_output=True, text=True)
    if not report.exists():
        raise UserError(f"lit could not run the regressions: {lit.stderr}")
    return [Result(Path(result["name"].partition(" :: ")[2]), result["code"], result["output"])
            for result in json.loads(report.read_text())["tests"]]
