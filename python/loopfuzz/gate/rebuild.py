"""Builds the programs with a change in them, writing only to a scratch folder."""

import json
import os
import re
import shlex
import subprocess
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from loopfuzz.errors import UserError
from loopfuzz.gate.change import Edit, write_source
from loopfuzz.tools import BUILD, built

# Any target can run any pass, so one is enough.
TARGET = "loops"
_PROGRAMS = ("loopfuzz-case", f"loopfuzz-{TARGET}")
_PROFILE_FLAGS = ["-fprofile-instr-generate", "-fprofile-continuous"]
_TWO_TOOLS = ("build mlir-opt with and without the change, and run "
              "`loopfuzz gate --opt NEW --base-opt OLD`")
_MAX_NAMED = 5
_MAX_ERROR_LINES = 25


def source_tree() -> Path:
    """The llvm-project tree that the build used."""
    built("loopfuzz-case")
    cache = (BUILD / "CMakeCache.txt").read_text()
    return Path(re.findall(r"^LOOPFUZZ_LLVM_SRC:\w+=(.*)", cache, re.M)[0])


def _run(command: list[str], folder: Path, failure: str) -> str:
    result = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True,
                            text=True, errors="replace")
    if result.returncode != 0:
        raise UserError("\n".join([failure, *result.stderr.splitlines()[:_MAX_ERROR_LINES]]))
    return result.stdout


def _with_option(command: list[str], option: str, value: Path) -> list[str]:
    position = command.index(option) + 1
    return [*command[:position], str(value), *command[position + 1:]]


def _link_command(program: str) -> list[str]:
    line = _run(["ninja", "-t", "commands", "-s", str(built(program).relative_to(BUILD))], BUILD,
                "cannot read how the programs are linked: run ci/setup.sh")
    return [word for word in shlex.split(line)
            if word not in (":", "&&") and "--dependency-file" not in word]


def _name_some(paths: list[str]) -> str:
    more = f" and {len(paths) - _MAX_NAMED} more" if len(paths) > _MAX_NAMED else ""
    return ", ".join(paths[:_MAX_NAMED]) + more


class Rebuild:
    """Refuses at once a change that it could build only in part."""

    def __init__(self, edits: list[Edit], scratch: Path) -> None:
        self.edits = {edit.path: edit for edit in edits}
        self.source, self.copy, self.programs = source_tree(), scratch / "source", scratch / "bin"
        self.links = {program: _link_command(program) for program in _PROGRAMS}
        [self.object_list] = [word for word in self.links[_PROGRAMS[0]] if word.startswith("@")]
        self.cached = Path(self.object_list[1:]).parent
        self.compiles = {
            os.path.relpath(entry["file"], self.source): shlex.split(entry["command"])
            for entry in json.loads((self.cached / "compile_commands.json").read_text())}
        self.units = self._find_units()

    def _text(self, path: str) -> str:
        if path in self.edits:
            return self.edits[path].new or ""
        return (self.source / path).read_text(encoding="utf-8", errors="surrogateescape")

    def _library_files(self, pattern: str) -> set[str]:
        return {str(path.relative_to(self.source))
                for path in (self.source / "mlir/lib").rglob(pattern)}

    def _with_includers(self, paths: set[str]) -> set[str]:
        """From the text, since the build has no record of what packaged libraries include."""
        if not any(path.endswith(".h") for path in paths):
            return paths
        includers = defaultdict(set)
        for path in {*self._library_files("*.h"), *self._library_files("*.cpp"), *self.edits}:
            for name in re.findall(r'^\s*#\s*include "(.*?)"', self._text(path), re.M):
                includers[os.path.normpath(f"{path}/../{name}")].add(path)
        while more := {includer for path in paths for includer in includers[path]} - paths:
            paths = paths | more
        return paths

    def _find_units(self) -> list[str]:
        if shared := [path for path in self.edits
                      if not re.fullmatch(r"mlir/lib/.*\.(cpp|h)", path)]:
            raise UserError(
                f"cannot test a change to {_name_some(shared)}: the packaged libraries were built "
                f"without it. To test it, {_TWO_TOOLS}. If the tree is another version of MLIR, "
                "give the change alone as --patch.")
        if gone := [path for path, edit in self.edits.items() if edit.new is None]:
            raise UserError(f"cannot test the removal of {_name_some(gone)}: {_TWO_TOOLS}")
        units = sorted(path for path in self._with_includers(set(self.edits))
                       if path.endswith(".cpp"))
        if not units:
            raise UserError(f"no source includes {_name_some(list(self.edits))}")
        if packaged := [path for path in units if path not in self.compiles]:
            raise UserError(
                f"the change affects {_name_some(packaged)}, outside the instrumented set. Add "
                f"that to cmake/instrumented-mlir/CMakeLists.txt and run ci/setup.sh, or "
                f"{_TWO_TOOLS}.")
        return units

    def _compile(self, unit: str) -> tuple[Path, Path]:
        """Returns the cached object, and the one that takes its place."""
        command = [word for word in self.compiles[unit] if "-fsanitize-coverage" not in word]
        cached, changed = self.cached / command[command.index("-o") + 1], self.copy / f"{unit}.o"
        command = _with_option(_with_option(command, "-o", changed), "-c", self.copy / unit)
        _run([*command, f"-ffile-prefix-map={self.copy}/=",
              # Every block gets a counter to aim at, and every line an exact count.
              "-fsanitize-coverage=inline-8bit-counters,pc-table,no-prune", *_PROFILE_FLAGS,
              "-fcoverage-mapping", f"-fprofile-list={self.copy / 'profiled.txt'}"],
             self.cached, f"the change does not compile; mend {unit}, and run the gate again:")
        return cached, changed

    def build(self, jobs: int) -> None:
        # Sources include the headers beside them by relative paths.
        for path in {*self._library_files("*.h"), *self.units, *self.edits}:
            write_source(self.copy / path, self._text(path))
        write_source(self.copy / "profiled.txt", "source:*/mlir/lib/*=allow\ndefault:skip\n")
        self.programs.mkdir()
        objects = self.programs / "objects.rsp"
        with ThreadPoolExecutor(jobs) as pool:
            swaps = dict(pool.map(self._compile, self.units))
            listed = list(map(Path, shlex.split(Path(self.object_list[1:]).read_text())))
            if not set(swaps) <= set(listed):
                raise UserError(f"{self.cached} is out of date: run ci/setup.sh")
            objects.write_text(shlex.join(str(swaps.get(path, path)) for path in listed))

            def link(program: str) -> None:
                command = [f"@{objects}" if word == self.object_list else word
                           for word in self.links[program]]
                _run([*_with_option(command, "-o", self.programs / program), *_PROFILE_FLAGS],
                     BUILD, "the change does not link; mend it, and run the gate again:")

            list(pool.map(link, _PROGRAMS))
