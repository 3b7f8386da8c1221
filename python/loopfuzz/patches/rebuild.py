"""Builds the programs with a change in them, writing only to a scratch folder."""

import os
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from loopfuzz.builds.compilation import PROGRAM, compile_commands, link_command, passes_command
from loopfuzz.builds.mlir import mlir_of, source_tree
from loopfuzz.cases.case_tool import Build
from loopfuzz.coverage.profiles import PROFILE_FLAGS
from loopfuzz.errors import UserError
from loopfuzz.patches.affected import PATTERNS, TWO_TOOLS, Sources
from loopfuzz.patches.change import PASSES, Edit, write_source
from loopfuzz.tools import BUILD, llvm_tool

# Any target can run any pass, so one is enough.
TARGET = "loops"
# The project's passes are one translation unit.
_ALL_PASSES = f"{PASSES}all.cxx"
_UNCHANGED = "unchanged"
_MAX_ERROR_LINES = 25


def _run(command: list[str], folder: Path, failure: str) -> str:
    result = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True,
                            text=True, errors="replace")
    if result.returncode != 0:
        raise UserError("\n".join([failure, *result.stderr.splitlines()[:_MAX_ERROR_LINES]]))
    return result.stdout


def _with_option(command: list[str], option: str, value: Path) -> list[str]:
    position = command.index(option) + 1
    return [*command[:position], str(value), *command[position + 1:]]


def _without_files(command: list[str]) -> list[str]:
    return [word for before, word in zip(["", *command], command)
            if not {before, word} & {"-o", "-c"}]


def _without_precompiled_header(command: list[str]) -> list[str]:
    return shlex.split(re.sub(r"-Xclang -include(-pch)? -Xclang ('[^']*'|\S+)", "",
                              shlex.join(command)))


class Rebuild:
    """Refuses at once a change that it could build only in part."""

    def __init__(self, edits: list[Edit], scratch: Path, jobs: int) -> None:
        self.source, self.copy, self.programs = source_tree(), scratch / "source", scratch / "bin"
        self.jobs = jobs
        self.link = link_command()
        [self.object_list] = [word for word in self.link if word.startswith("@")]
        self.cached = Path(self.object_list[1:]).parent
        # The user's own tree may have moved on, and the two builds would differ by that too.
        # Under the file's usual name, a dry run would stop at CMake's check of its patterns.
        if os.path.isabs(mlir_of().choice) and "Building" in _run(
                ["ninja", "-n", "-f", str(self.cached / "build.ninja")], self.cached,
                f"{self.cached} is broken: run ci/setup.sh"):
            raise UserError(f"{self.source} has changed since loopfuzz was built. Build both "
                            "again at the commit that the change applies to.")
        self.compiles = {os.path.relpath(file, self.source): command
                         for file, command in compile_commands(self.cached).items()}
        # What a source outside the instrumented set is compiled with.
        self.template = self.compiles["mlir/lib/IR/Operation.cpp"]
        self.sources = Sources(edits, self.source, self.cached,
                               _without_files(_without_precompiled_header(self.template)), jobs)
        self.edits = self.sources.edits
        self.units = sorted({_ALL_PASSES if path.startswith(PASSES) else path
                             for path in self.sources.affected()})

    def _copy_sources(self) -> None:
        # Sources include the headers beside them by relative paths.
        for path in {*self.sources.files("mlir/lib", "*.h"), *self.sources.files(PASSES, "*.*"),
                     *self.units, *self.edits}:
            write_source(self.copy / path, self.sources.text(path))
        passes = sorted(path.name for path in (self.copy / PASSES).glob("*.cpp"))
        write_source(self.copy / _ALL_PASSES,
                     "".join(f'#include "{name}"\n' for name in passes if name != "Plugin.cpp"))
        write_source(self.copy / "profiled.txt", "".join(
            f"source:*/{files}=allow\n" for files in ("mlir/lib/*", f"{PASSES}*", *self.edits))
            + "default:skip\n")

    def _generate_patterns(self) -> None:
        """The generated code counts as changed, so that there are lines to aim at."""
        old, new = (re.sub(r"(?s)/\*.*?\*/", "", _run(
            [str(llvm_tool("mlir-tblgen")), "-gen-rewriters", str(tree / PATTERNS),
             *(f"-I{folder}" for folder in self.sources.include_folders)], self.copy,
            f"the change does not compile; mend {PATTERNS}, and try again:"))
            for tree in (self.source, self.copy))
        generated = PATTERNS.removesuffix(".td") + ".inc"
        self.edits[generated] = Edit(generated, old, new)
        write_source(self.copy / generated, new)

    def _command(self, unit: str) -> list[str]:
        if unit == _ALL_PASSES:
            return passes_command()
        command = self.compiles.get(unit, self.template)
        if any(path.startswith("mlir/include/") for path in self.edits):
            return _without_precompiled_header(command)
        return command

    def _compile_changed(self, unit: str, counts_lines: bool) -> Path:
        compiler, *flags = (word for word in self._command(unit)
                            if "-fsanitize-coverage" not in word)
        changed = self.copy / f"{unit}.o"
        if counts_lines:
            flags += [*PROFILE_FLAGS, "-fcoverage-mapping",
                      f"-fprofile-list={self.copy / 'profiled.txt'}"]
        _run([compiler, f"-I{self.copy}/mlir/include", f"-I{self.copy}/loopfuzz",
              *_with_option(_with_option(flags, "-o", changed), "-c", self.copy / unit),
              f"-ffile-prefix-map={self.copy}/=",
              # Every block gets a counter to aim at.
              "-fsanitize-coverage=inline-8bit-counters,pc-table,no-prune"],
             self.cached, f"the change does not compile; mend {unit}, and try again:")
        return changed

    def _compile_unchanged(self, unit: str) -> Path:
        unchanged = self.copy / f"{unit}.unchanged.o"
        _run(_with_option(_with_option(self.template, "-o", unchanged), "-c", self.source / unit),
             self.cached, f"{unit} needs MLIR's own build to compile: {TWO_TOOLS}.")
        return unchanged

    def _link(self, program: Path, objects: dict[str, Path], counts_lines: bool) -> None:
        """An object takes the place of its cached twin, or keeps its packaged one out."""
        listed = list(map(Path, shlex.split(Path(self.object_list[1:]).read_text())))
        for unit, replacement in objects.items():
            if command := self.compiles.get(unit):
                cached = self.cached / command[command.index("-o") + 1]
                if cached not in listed:
                    raise UserError(f"{self.cached} is out of date: run ci/setup.sh")
                listed[listed.index(cached)] = replacement
            else:
                listed.append(replacement)
        object_list = program.with_suffix(".rsp")
        write_source(object_list, shlex.join(map(str, listed)))
        command = [f"@{object_list}" if word == self.object_list else word for word in self.link]
        _run([*_with_option(command, "-o", program), *(PROFILE_FLAGS if counts_lines else [])],
             BUILD, f"the change does not link; mend it, or {TWO_TOOLS}:")

    def _write_sources(self) -> None:
        self._copy_sources()
        if PATTERNS in self.edits:
            self._generate_patterns()

    def build_program(self) -> Path:
        """Only the changed program, which counts no lines and so leaves no profiles behind."""
        self._write_sources()
        with ThreadPoolExecutor(self.jobs) as pool:
            objects = pool.map(partial(self._compile_changed, counts_lines=False), self.units)
            self._link(self.programs / PROGRAM, dict(zip(self.units, objects)), counts_lines=False)
        return self.programs / PROGRAM

    def build_pair(self) -> tuple[Build, Build]:
        """The changed build, which counts how often each line runs, and one to compare it with."""
        self._write_sources()
        # Assertions and sanitizers find old faults in a packaged source, so both builds get them.
        packaged = [unit for unit in self.units
                    if unit not in self.compiles and (self.source / unit).exists()]
        with ThreadPoolExecutor(self.jobs) as pool:
            old = pool.map(self._compile_unchanged, packaged)
            new = pool.map(partial(self._compile_changed, counts_lines=True), self.units)
            try:
                unchanged, changed = dict(zip(packaged, old)), dict(zip(self.units, new))
                programs = {self.programs / PROGRAM: changed}
                if unchanged:
                    programs[self.programs / _UNCHANGED / PROGRAM] = unchanged
                list(pool.map(self._link, programs, programs.values(), [True, False]))
            finally:
                pool.shutdown(cancel_futures=True)
        (self.programs / f"loopfuzz-{TARGET}").symlink_to(PROGRAM)
        return Build(self.programs), Build(self.programs / _UNCHANGED if packaged else None)
