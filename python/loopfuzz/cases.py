"""Checks and reduces cases, through the C++ tool that does all work on IR."""

import json
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from loopfuzz.errors import UserError
from loopfuzz.tools import built

FINDING_KINDS = ("crash", "miscompile", "invalid-ir", "hang", "nondeterministic", "missed-raise")

Progress = Callable[[str, int], None]


@dataclass(frozen=True)
class Outcome:
    """What a case does. `case` holds the blamed pass and the IR just before it."""

    kind: str
    pass_name: str = ""
    signature: str | None = None
    symptom: str = ""
    detail: str = ""
    input_defined: bool = False
    pipeline: str = ""
    case: str = ""
    output: str = ""
    ops: int = 0

    @property
    def is_finding(self) -> bool:
        return self.kind in FINDING_KINDS

    @staticmethod
    def from_json(line: dict[str, Any]) -> "Outcome":
        line["pass_name"] = line["pass"]
        return Outcome(**{key: line[key] for key in Outcome.__dataclass_fields__ if key in line})


@dataclass(frozen=True)
class Build:
    """What runs the passes: the project's own programs unless another folder or tool is named."""

    programs: Path | None = None
    tool: Path | None = None

    @property
    def case_tool(self) -> Path:
        return self.programs / "loopfuzz-case" if self.programs else built("loopfuzz-case")

    def as_other(self) -> list[str]:
        """The flags that make a program compare its own build with this one."""
        return [f"--other={self.case_tool}", f"--other-opt={self.tool or ''}"]


@dataclass(frozen=True)
class Contrast:
    """`change` is none, worse, better or different. A higher `reach` came nearer to the aim."""

    change: str
    reach: int
    own: Outcome
    other: Outcome


def _run(arguments: Sequence[str | Path], *, stdin: str = "", cwd: Path | None = None,
         with_free_stacks: bool = False, build: Build = Build()) -> Iterator[Any]:
    """Yields the lines of JSON that the tool prints."""
    environment = dict(os.environ)
    if with_free_stacks:
        environment["ASAN_OPTIONS"] = "malloc_context_size=24:quarantine_size_mb=256"
    # In a session of its own, Ctrl-C reaches only the caller, who decides what to keep.
    with subprocess.Popen(
            [build.case_tool, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.PIPE, encoding="utf-8", errors="replace", cwd=cwd, env=environment,
            start_new_session=True) as process:
        assert process.stdin and process.stdout and process.stderr
        try:
            process.stdin.write(stdin)
            process.stdin.close()
            yield from map(json.loads, process.stdout)
            errors = process.stderr.read().strip()
            if process.wait() != 0:
                raise UserError(errors or f"loopfuzz-case ended with status {process.returncode}")
        finally:
            process.kill()


def _options(pipeline: str | None = None, tool: Path | None = None) -> list[str]:
    return [*([f"--pipeline={pipeline}"] if pipeline else []), *([f"--opt={tool}"] if tool else [])]


def _run_on_files(arguments: Sequence[str], files: Sequence[Path], quick: bool,
                  build: Build = Build()) -> Iterator[Any]:
    per_command = 500
    for start in range(0, len(files), per_command):
        yield from _run([*arguments, *(["--quick"] if quick else []), "--",
                         *files[start:start + per_command]], build=build)


def catalog(only: Sequence[str] = ()) -> dict[str, str]:
    """The target of each pass, or of each that is named."""
    listing = subprocess.run([built("loopfuzz-case"), "catalog"], stdout=subprocess.PIPE,
                             check=True)
    targets = {entry["name"]: entry["target"] for entry in json.loads(listing.stdout)}
    for name in only:
        if name not in targets:
            raise UserError(f"the catalog has no pass '{name}'; it has {', '.join(targets)}")
    return {name: target for name, target in targets.items() if not only or name in only}


def can_generate(build: Build) -> bool:
    """Whether the generator gets through a few cases for every pass."""
    with tempfile.TemporaryDirectory() as folder:
        return subprocess.run([build.case_tool, "generate", "--count=500", f"--out={folder}"],
                              capture_output=True).returncode == 0


def check(text: str, pipeline: str | None = None, tool: Path | None = None) -> Outcome:
    """Only a crash has its signature yet: the other kinds get theirs from `reduce`."""
    [line] = _run(["check", *_options(pipeline, tool), "-"], stdin=text, with_free_stacks=True)
    return Outcome.from_json(line)


def check_files(files: Sequence[Path], pipeline: str | None = None, tool: Path | None = None,
                quick: bool = False) -> Iterator[Outcome]:
    for line in _run_on_files(["check", *_options(pipeline, tool)], files, quick):
        yield Outcome.from_json(line)


def contrast(files: Sequence[Path], own: Build, other: Build, aim: Path | None,
             quick: bool) -> Iterator[Contrast]:
    """Every change is confirmed. With `quick`, outcomes that do not differ have only a kind."""
    flags = [*_options(tool=own.tool), *other.as_other(), f"--aim={aim or ''}"]
    for line in _run_on_files(["contrast", *flags], files, quick, own):
        yield Contrast(line["change"], line["reach"], Outcome.from_json(line["own"]),
                       Outcome.from_json(line["other"]))


def _reduce(text: str, options: Sequence[str], progress: Progress | None,
            cwd: Path | None = None) -> dict[str, Any]:
    line: dict[str, Any] = {}
    for line in _run(["reduce", *options, *(["--progress"] if progress else []), "-"],
                     stdin=text, cwd=cwd):
        if progress and line.get("ops") is not None:
            progress(line["case"], line["ops"])
    return line


def reduce(text: str, tool: Path | None = None, seconds: int | None = None,
           progress: Progress | None = None) -> Outcome:
    """Confirms the case in a fresh process and, if it is a finding, reduces and signs it."""
    budget = [f"--seconds={seconds}"] if seconds else []
    return Outcome.from_json(_reduce(text, [*_options(tool=tool), *budget], progress))


def reduce_against(text: str, failing: Build, passing: Build, seconds: int) -> Outcome:
    """Like `reduce`, but the second build passes the case, and each step on the way."""
    [line] = _run(["reduce", *_options(tool=failing.tool), *passing.as_other(),
                   f"--seconds={seconds}", "-"], stdin=text, build=failing)
    return Outcome.from_json(line)


def reduce_by_script(text: str, pipeline: str | None, script: Path, scratch: Path,
                     progress: Progress) -> None:
    """The script gets each case as the file `scratch`, and runs in that file's folder."""
    _reduce(text, [*_options(pipeline), f"--test={script}", f"--scratch={scratch}"], progress,
            cwd=scratch.parent)
