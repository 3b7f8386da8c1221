"""Reads the line counts that programs with clang's counters leave."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from loopfuzz.errors import UserError
from loopfuzz.tools import llvm_tool

# For compiling and linking. Counters live in a mapped file, which outlives any crash.
PROFILE_FLAGS = ["-fprofile-instr-generate", "-fprofile-continuous"]

Line = tuple[Path, int]


def run(command: Sequence[str | Path], stdin: str = "", **environment: str) -> str:
    result = subprocess.run(command, input=stdin, capture_output=True, text=True,
                            errors="surrogateescape", env={**os.environ, **environment})
    if result.returncode != 0:
        raise UserError("\n".join([f"cannot measure coverage: {Path(command[0]).name} failed",
                                   *result.stderr.splitlines()[:20]]))
    return result.stdout


def merge(profiles: Path) -> Path:
    """Sums a folder of profiles into a file beside it. A killed process may leave a broken one."""
    merged = profiles.with_suffix(".profdata")
    run([llvm_tool("llvm-profdata"), "merge", "--failure-mode=all", "-o", merged, profiles])
    return merged


def export(program: Path, merged: Path, *flags: str) -> str:
    return run([llvm_tool("llvm-cov"), "export", "--skip-expansions", "--skip-branches",
                f"--instr-profile={merged}", *flags, program])


def count_lines(program: Path, merged: Path) -> dict[Line, int]:
    """How often each line that holds code ran."""
    lcov = export(program, merged, "--format=lcov", "--skip-functions")
    counts = {}
    for name, number, count in re.findall(r"^SF:(.*)|^DA:(\d+),(\d+)", lcov, re.M):
        if name:
            file = Path(name)
        else:
            counts[file, int(number)] = int(count)
    return counts
