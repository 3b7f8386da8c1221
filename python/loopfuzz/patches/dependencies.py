"""The files that each source reads, as the compiler reports them."""

import json
import os
import re
import subprocess
import tempfile
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from loopfuzz.builds.compilation import PROGRAM, ask_ninja
from loopfuzz.console.status import say
from loopfuzz.errors import UserError
from loopfuzz.files import write_whole
from loopfuzz.tools import BUILD, CACHE, cache_key

# For each source, itself and all that it includes. Every path is a real one.
Dependencies = dict[str, set[str]]


@cache
def _real(folder: Path, path: str) -> str:
    return os.path.realpath(folder / path)


def _read_records(build: Path) -> Dependencies:
    """By object, from the dependency files that ninja has collected."""
    return {target: {_real(build, line.strip()) for line in files.splitlines()}
            for target, files in re.findall(r"^(\S.*\.o): #deps.*\n((?: .*\n)*)",
                                            ask_ninja(build, "deps"), re.M)}


def _by_source(objects: Collection[set[str]]) -> Dependencies:
    """A unity build compiles several sources into one object."""
    return {file: files for files in objects for file in files if file.endswith(".cpp")}


def of_instrumented(build: Path) -> Dependencies:
    return _by_source(_read_records(build).values())


def of_own_program() -> Dependencies:
    records = _read_records(BUILD)
    objects = {path for path in ask_ninja(BUILD, "inputs", f"bin/{PROGRAM}").splitlines()
               if path.endswith(".o")}
    if not objects or objects - records.keys():
        raise UserError(f"{BUILD} has no record of what its sources include: run ci/setup.sh")
    return _by_source([records[path] for path in objects])


def _read_rules(command: Sequence[str | Path]) -> Iterator[tuple[int, list[str]]]:
    """Runs a program that prints rules for make, whose targets are numbers."""
    rules = os.fsdecode(subprocess.run(command, stdin=subprocess.DEVNULL,
                                       capture_output=True).stdout)
    for number, files in re.findall(r"^(\d+):(.*)", rules.replace("\\\n", ""), re.M):
        # A null byte stands in for an escaped space while the words are split.
        words = files.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$").split(" ")
        yield int(number), [word.replace("\0", " ") for word in words if word]


def _scan(sources: Sequence[str], compiler: Sequence[str], jobs: int) -> Dependencies:
    commands = [[*compiler, "-M", "-MT", str(number), source]
                for number, source in enumerate(sources)]
    with tempfile.TemporaryDirectory() as scratch:
        database = Path(scratch, "compile_commands.json")
        database.write_text(json.dumps([{"directory": scratch, "file": source, "arguments": command}
                                        for source, command in zip(sources, commands)]))
        rules = dict(_read_rules([Path(compiler[0]).resolve().with_name("clang-scan-deps"),
                                  "-j", str(jobs), f"-compilation-database={database}"]))
    # The scanner gives up at a missing file, such as one that only MLIR's own build generates.
    # The compiler is far slower, but can go on.
    with ThreadPoolExecutor(jobs) as pool:
        for more in pool.map(lambda command: dict(_read_rules([*command, "-MG"])), [
                command for number, command in enumerate(commands) if number not in rules]):
            rules |= more
    if failed := [source for number, source in enumerate(sources) if number not in rules]:
        raise UserError(f"the compiler cannot tell what {failed[0]} includes")
    root = Path("/")
    return {source: {_real(root, file) for file in rules[number]}
            for number, source in enumerate(sources)}


def _stamp(files: Sequence[str]) -> str:
    return cache_key([os.path.exists(file) and os.stat(file).st_mtime_ns for file in files])


def of_unbuilt(sources: Collection[str], compiler: Sequence[str], jobs: int) -> Dependencies:
    """For the packaged libraries, which record nothing. Cached until one of the files changes."""
    path = CACHE / f"includes-{cache_key(compiler)}.json"
    stored = json.loads(path.read_text()) if path.exists() else None
    if (stored and stored["sources"].keys() == set(sources)
            and stored["stamp"] == _stamp(stored["files"])):
        return {source: {stored["files"][number] for number in numbers}
                for source, numbers in stored["sources"].items()}
    say(f"Finding what {len(sources)} sources of the packaged libraries include, once")
    found = _scan(sorted(sources), compiler, jobs)
    files = sorted(set().union(*found.values()))
    number_of = {file: number for number, file in enumerate(files)}
    write_whole(path, json.dumps({"stamp": _stamp(files), "files": files, "sources": {
        source: [number_of[file] for file in read] for source, read in found.items()}}))
    return found
