"""Checks and reduces cases, through the C++ tool that does all work on IR."""

import os
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from loopfuzz.cases.culprit import Culprit
from loopfuzz.cases.messages import read_message
from loopfuzz.cases.outcome import Outcome
from loopfuzz.errors import UserError, describe_failure
from loopfuzz.tools import built

# How much freed memory ASan watches. A user's case may be far larger than a fuzzer's.
_LONG_MEMORY = "quarantine_size_mb=256"
_FILES_PER_COMMAND = 500

Progress = Callable[[str, int], None]


@dataclass(frozen=True)
class Build:
    """What runs the passes: the project's own programs unless another folder or tool is named."""

    programs: Path | None = None
    tool: Path | None = None

    @property
    def case_tool(self) -> Path:
        return self.programs / "loopfuzz-case" if self.programs else built("loopfuzz-case")

    @property
    def opt(self) -> Path:
        """The program like mlir-opt that has its passes."""
        return self.tool or self.case_tool.with_name("loopfuzz-opt")

    @property
    def is_built_in(self) -> bool:
        return not self.programs and not self.tool

    def as_other(self) -> list[str]:
        """The flags that make a program compare its own build with this one."""
        return [f"--other={self.case_tool}", f"--other-opt={self.tool or ''}"]


@dataclass(frozen=True)
class Reading:
    """What keeps a file from being a corpus entry, or else the entries that it divides into."""

    problem: str = ""
    entries: list[str] = field(default_factory=list)


class Killed(UserError):
    """The tool was killed from outside, which says nothing about its input."""


def run_tool(arguments: Sequence[str | Path], *, stdin: str = "", cwd: Path | None = None,
             asan_options: str = "", build: Build = Build()) -> Iterator[Any]:
    """Yields the messages that the tool prints."""
    # In a session of its own, Ctrl-C reaches only the caller, who decides what to keep. The tool
    # ends with the thread that starts it.
    with subprocess.Popen(
            [build.case_tool, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            stderr=subprocess.PIPE, encoding="utf-8", errors="replace", cwd=cwd,
            env={**os.environ, "ASAN_OPTIONS": asan_options} if asan_options else None,
            start_new_session=True) as process:
        assert process.stdin and process.stdout and process.stderr
        try:
            with suppress(BrokenPipeError), process.stdin:
                process.stdin.write(stdin)
            yield from (read_message(line) for line in process.stdout if line.endswith("\n"))
            log = process.stderr.read().strip()
            if status := process.wait():
                # With 2, the tool has named the cause itself.
                cause = log if status == 2 else describe_failure("loopfuzz-case", status, log)
                raise (Killed if status == -signal.SIGKILL else UserError)(cause)
        finally:
            process.kill()


def as_flags(pipeline: str | None = None, tool: Path | None = None,
             stock: Path | None = None) -> list[str]:
    values = {"pipeline": pipeline, "opt": tool, "stock": stock}
    return [f"--{name}={value}" for name, value in values.items() if value]


def run_on_files(arguments: Sequence[str], files: Sequence[Path], quick: bool,
                 build: Build = Build()) -> Iterator[Any]:
    for start in range(0, len(files), _FILES_PER_COMMAND):
        yield from run_tool([*arguments, *(["--quick"] if quick else []), "--",
                             *files[start:start + _FILES_PER_COMMAND]], build=build)


def _run_on_texts(arguments: Sequence[str], texts: Iterable[str],
                  build: Build = Build()) -> Iterator[Any]:
    rest = iter(texts)
    with tempfile.TemporaryDirectory() as scratch:
        while batch := list(islice(rest, _FILES_PER_COMMAND)):
            files = [Path(scratch, f"{number}.mlir") for number in range(len(batch))]
            for file, text in zip(files, batch):
                file.write_text(text, encoding="utf-8")
            yield from run_tool([*arguments, "--", *files], asan_options=_LONG_MEMORY, build=build)


def catalog() -> dict[str, str]:
    """The target of each pass."""
    [listing] = run_tool(["catalog"])
    return {entry["name"]: entry["target"] for entry in listing["passes"]}


def unavailable() -> list[str]:
    """What this MLIR lacks of the catalog, each as `pass`, `pass{key}` or `pass{key=value}`."""
    [listing] = run_tool(["catalog"])
    return list(listing["unavailable"])


def generate(folder: Path, flags: Sequence[str], build: Build = Build()) -> None:
    list(run_tool(["generate", f"--out={folder}", *flags], build=build))


def can_generate(build: Build) -> bool:
    """Whether the generator gets through a few cases for every pass."""
    with tempfile.TemporaryDirectory() as folder, suppress(UserError):
        generate(Path(folder), ["--count=500"], build)
        return True
    return False


def _check_text(text: str, flags: Sequence[str], build: Build, asan_options: str = "") -> Outcome:
    [line] = run_tool(["check", *as_flags(tool=build.tool), *flags, "-"], stdin=text,
                      asan_options=asan_options, build=build)
    return Outcome.from_json(line)


def check(text: str, pipeline: str | None = None, build: Build = Build(),
          seconds_to_sign: int = 0, stock: Path | None = None) -> Outcome:
    """Only a crash has a signature at once. The other kinds are reduced for it, if given time.

    With time, it also finds the culprit.
    The passes outside the instrumented set also run on `stock`.
    """
    flags = [*as_flags(pipeline, stock=stock),
             *([f"--sign={seconds_to_sign}", "--culprit"] if seconds_to_sign else [])]
    outcome = _check_text(text, flags, build, _LONG_MEMORY)
    if outcome.kind == "crash" and not build.tool and "-free" in outcome.symptom:
        # Recording where memory is freed slows all else down, so only this case pays for it.
        again = _check_text(text, flags, build, f"{_LONG_MEMORY}:malloc_context_size=24")
        return again if again.signature == outcome.signature else outcome
    return outcome


def find_culprit(reduced_case: str, build: Build = Build()) -> Culprit | None:
    return _check_text(reduced_case, ["--culprit"], build).culprit


def check_texts(texts: Iterable[str], pipeline: str, build: Build,
                stock: Path | None) -> Iterator[Outcome]:
    """Each text gets a worker of its own, which inherits the dialects that earlier ones loaded."""
    return map(Outcome.from_json,
               _run_on_texts(["check", *as_flags(pipeline, build.tool, stock)], texts, build))


def check_on_base(case: str, build: Build, base: Build) -> Outcome:
    return _check_text(case, base.as_other(), build)


def normalize(texts: Iterable[str]) -> dict[str, str | None]:
    """Each text as MLIR prints it, but for its module's name and attributes; None if it cannot."""
    distinct = list(set(texts))
    return dict(zip(distinct, [line["ir"] for line in _run_on_texts(["print"], distinct)]))


def read_entries(files: Sequence[Path], divide: bool = False) -> Iterator[Reading]:
    lines = run_on_files(["entries", *(["--divide"] if divide else [])], files, quick=False)
    for file, line in zip(files, lines):
        reading = Reading(**line)
        problem = reading.problem.removeprefix(f"'{file}': ").replace(f"{file} is", "it is")
        yield replace(reading, problem=problem.partition("\n")[0])


def check_files(files: Sequence[Path], pipeline: str | None = None, build: Build = Build(),
                quick: bool = False, base: Build | None = None) -> Iterator[Outcome]:
    flags = [*as_flags(pipeline, build.tool), *(base.as_other() if base else [])]
    for line in run_on_files(["check", *flags], files, quick, build):
        yield Outcome.from_json(line)


def renew_signatures(regression: Path) -> list[str]:
    """A regression's OPEN lines, and what they stand for today. That may take a reduction."""
    [line] = run_tool(["known", "--", regression])
    signatures: list[str] = line["signatures"]
    return signatures


def write_program(files: Sequence[Path], program: Path, outputs: Sequence[Path] = (),
                  flags: Sequence[str] = ()) -> Any:
    """Writes one program for mlir-runner that calls all the cases, and says how to run it."""
    [plan] = run_tool(["emit-runner", "-o", program, *flags,
                       *(f"--output-ir={output}" for output in outputs), "--", *files])
    return plan


def _reduce(text: str, options: Sequence[str], progress: Progress | None,
            cwd: Path | None = None, build: Build = Build()) -> dict[str, Any]:
    line: dict[str, Any] = {}
    for line in run_tool(["reduce", *options, *(["--progress"] if progress else []), "-"],
                         stdin=text, cwd=cwd, build=build):
        if progress and line.get("ops") is not None:
            progress(line["case"], line["ops"])
    return line


def reduce(text: str, build: Build = Build(), seconds: int | None = None,
           progress: Progress | None = None, pipeline: str | None = None,
           base: Build | None = None) -> Outcome:
    """Confirms the case in a fresh process and, if it is a finding, reduces and signs it.

    If it passes on `base`, so does the result.
    """
    flags = [*as_flags(pipeline, build.tool), *([f"--seconds={seconds}"] if seconds else []),
             *([*base.as_other(), "--even-if-old"] if base else [])]
    return Outcome.from_json(_reduce(text, flags, progress, build=build))


def reduce_by_script(text: str, pipeline: str | None, script: Path, scratch: Path,
                     progress: Progress) -> None:
    """The script gets each case as the file `scratch`, and runs in that file's folder."""
    _reduce(text, [*as_flags(pipeline), f"--test={script}", f"--scratch={scratch}"], progress,
            cwd=scratch.parent)
