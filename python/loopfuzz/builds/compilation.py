"""The commands with which the build folder was compiled and linked, for building variants of it."""

import json
import shlex
import subprocess
from pathlib import Path

from loopfuzz.errors import UserError
from loopfuzz.tools import BUILD, built

PROGRAM = "loopfuzz-case"
# The project's own passes, which are one translation unit.
PASSES_LIBRARY = "LoopfuzzPassesInstrumented"


def link_command() -> list[str]:
    """It runs in the build folder."""
    ninja = subprocess.run(["ninja", "-t", "commands", "-s", built(PROGRAM).relative_to(BUILD)],
                           cwd=BUILD, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if ninja.returncode != 0:
        raise UserError(f"cannot read how the programs are linked: run ci/setup.sh\n{ninja.stderr}")
    return [word for word in shlex.split(ninja.stdout)
            if word not in (":", "&&") and "--dependency-file" not in word]


def compile_commands(build: Path) -> dict[str, list[str]]:
    return {entry["file"]: shlex.split(entry["command"])
            for entry in json.loads((build / "compile_commands.json").read_text())}


def passes_command() -> list[str]:
    return next(command for file, command in compile_commands(BUILD).items()
                if PASSES_LIBRARY in file)
