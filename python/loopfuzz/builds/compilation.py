"""The commands with which the build folder was compiled and linked, for building variants of it."""

import json
import shlex
import subprocess
from pathlib import Path

from loopfuzz.errors import UserError
from loopfuzz.tools import BUILD, built

PROGRAM = "loopfuzz-case"
# The project's own passes, which are one translation unit.
_PASSES_LIBRARY = "LoopfuzzPassesInstrumented"


def ask_ninja(build: Path, tool: str, *arguments: str | Path) -> str:
    # With -n it rewrites no log, so a build that runs meanwhile is safe.
    ninja = subprocess.run(["ninja", "-n", "-t", tool, *arguments], cwd=build, text=True,
                           stdin=subprocess.DEVNULL, capture_output=True, errors="surrogateescape")
    if ninja.returncode != 0:
        raise UserError(f"cannot read how {build} was built: run ci/setup.sh\n{ninja.stderr}")
    return ninja.stdout


def link_command() -> list[str]:
    """It runs in the build folder."""
    command = ask_ninja(BUILD, "commands", "-s", built(PROGRAM).relative_to(BUILD))
    return [word for word in shlex.split(command)
            if word not in (":", "&&") and "--dependency-file" not in word]


def compile_commands(build: Path) -> dict[str, list[str]]:
    return {entry["file"]: shlex.split(entry["command"])
            for entry in json.loads((build / "compile_commands.json").read_text())}


def passes_command() -> list[str]:
    return next(command for file, command in compile_commands(BUILD).items()
                if _PASSES_LIBRARY in file)
