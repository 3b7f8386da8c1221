"""Which lines of each pass a set of cases reaches."""

import json
import re
import tempfile
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from loopfuzz.builds.mlir import source_tree
from loopfuzz.campaign.folder import Summary
from loopfuzz.coverage.profiles import Line, count_lines, export, merge, run
from loopfuzz.coverage.replay_build import CoverageBuild, References
from loopfuzz.coverage.sources import Start, find_starts, helper_sources, own_sources

Function = tuple[Path, str]


@dataclass(frozen=True)
class Lines:
    counted: frozenset[Line]
    missed: frozenset[Line]

    @property
    def reached(self) -> int:
        return len(self.counted) - len(self.missed)

    @property
    def share(self) -> float:
        return self.reached / len(self.counted) if self.counted else 0


@dataclass(frozen=True)
class Coverage:
    cases: int
    # A pass whose source is not known is missing.
    passes: dict[str, Lines]
    # A line that several passes share counts once.
    total: Lines


def cases_of(summaries: Mapping[Path, Summary]) -> list[Path]:
    """What campaigns have kept: their corpora, and their findings."""
    return [path for folder, summary in summaries.items()
            for path in [*sorted(folder.glob("corpus/*/[!.]*")),
                         *(folder / finding["case"] for finding in summary.findings)]]


class _CallGraph:
    def __init__(self, references: Mapping[Path, References]) -> None:
        self.references = references
        self.homes = {name: file for file, names in references.items() for name in names}

    def callable_from(self, start: Start) -> set[Function]:
        """A class's constructor leads to its virtual functions, and so to a pattern's code."""
        work = [(file, name) for file in start.files for name in self.references[file]
                if name.startswith("_Z") and re.search(start.functions, name)]
        found = set(work)
        while work:
            file, name = work.pop()
            own = self.references[file]
            for callee in own.get(name, ()):
                function = (file if callee in own else self.homes.get(callee, file), callee)
                # Every pass builds and folds ops, but their definitions count for one pass only.
                if function not in found and (function[0] in start.files
                                              or function[0].parent.name != "IR"):
                    found.add(function)
                    work.append(function)
        return found


def _replay(program: Path, paths: Sequence[Path], jobs: int, profiles: Path) -> None:
    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(lambda job: run([program], "".join(f"{path}\0" for path in paths[job::jobs]),
                                      LLVM_PROFILE_FILE=f"{profiles}/%c{job}.profraw"),
                      range(jobs)))


def _read_bodies(exported: str) -> dict[Function, range]:
    bodies = {}
    for function in json.loads(exported)["data"][0]["functions"]:
        first, _, last, *_ = function["regions"][0]
        name = function["name"].rpartition(":")[2]
        bodies[Path(function["filenames"][0]), name] = range(first, last + 1)
    return bodies


def measure(paths: Sequence[Path], passes: Collection[str], jobs: int) -> Coverage:
    tree = source_tree()
    starts = find_starts(tree, passes)
    files = {file for start in starts.values() for file in start.files}
    build = CoverageBuild(tree, sorted({*files, *helper_sources(tree), *own_sources()}))
    build.build(jobs)
    with tempfile.TemporaryDirectory() as scratch:
        profiles = Path(scratch, "profiles")
        _replay(build.program, paths, jobs, profiles)
        merged = merge(profiles)
        counts = count_lines(build.program, merged)
        bodies = _read_bodies(export(build.program, merged))

    def tally(functions: Iterable[Function]) -> Lines:
        counted = frozenset(line for function in functions for number in bodies.get(function, ())
                            if (line := (function[0], number)) in counts)
        return Lines(counted, frozenset(line for line in counted if not counts[line]))

    graph = _CallGraph(build.references())
    functions = {name: graph.callable_from(start) for name, start in starts.items()}
    return Coverage(len(paths), {name: tally(functions[name]) for name in starts},
                    tally(set().union(*functions.values())))


def missed_ranges(lines: Lines) -> dict[Path, list[range]]:
    """The missed lines of each file, in runs that no reached line breaks."""
    runs: dict[Path, list[range]] = defaultdict(list)
    previous = None
    for line in sorted(lines.counted):
        file, number = line
        if line in lines.missed:
            continues = previous in lines.missed and file in runs
            runs[file].append(range(runs[file].pop().start if continues else number, number + 1))
        previous = line
    return runs
