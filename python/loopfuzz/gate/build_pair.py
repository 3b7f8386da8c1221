"""Runs cases on two builds, through the C++ tool."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any

from loopfuzz.cases.case_tool import Build, as_flags, run_on_files, run_tool
from loopfuzz.cases.outcome import Outcome

# So many cases in a row that do not recur show that a pass's output varies anyway.
_MAX_TRIES = 10


class Reach(IntEnum):
    """How near a case came to the changed lines."""

    NOTHING, SAME_FILE, NEARBY, CHANGED_LINE = range(4)

    @staticmethod
    def named(name: str) -> "Reach":
        return Reach[name.upper().replace("-", "_")]


@dataclass(frozen=True)
class OutcomePair:
    """`change` is none, worse, better or different."""

    change: str
    reach: Reach
    own: Outcome
    other: Outcome
    # The case, if the builds leave different text for it.
    differing: str


@dataclass(frozen=True)
class Step:
    """One pass on one input. OutputChange.h explains each `effect`."""

    pass_name: str
    effect: str
    transformed_before: bool
    # The kinds of outcome in the two builds.
    before: str
    after: str
    detail: str
    # The op or attribute of the new output that the interpreter does not know, if any.
    unknown_name: str
    reach: Reach
    # The changed lines that it runs.
    lines: tuple[str, ...]
    # Empty if there is no effect.
    case: str

    @staticmethod
    def from_json(line: dict[str, Any]) -> "Step":
        line.update(lines=tuple(line["lines"]), reach=Reach.named(line["reach"]))
        return Step(**line)


@dataclass(frozen=True)
class BuildPair:
    changed: Build
    unchanged: Build
    lines_file: Path | None = None

    @property
    def _flags(self) -> list[str]:
        return [*as_flags(tool=self.changed.tool), *self.unchanged.as_other(),
                f"--changed-lines={self.lines_file or ''}"]

    def check(self, files: Sequence[Path], quick: bool = False) -> Iterator[OutcomePair]:
        """Every change is confirmed. With `quick`, outcomes that do not differ have only a kind."""
        for line in run_on_files(["failures", *self._flags], files, quick, self.changed):
            yield OutcomePair(line["change"], Reach.named(line["reach"]),
                              Outcome.from_json(line["own"]), Outcome.from_json(line["other"]),
                              line["differing"])

    def compare_outputs(self, files: Sequence[Path], jobs: int) -> list[Step]:
        def run(job: int) -> list[Step]:
            return list(map(Step.from_json, run_on_files(
                ["outputs", *self._flags], files[job::jobs], False, self.changed)))

        with ThreadPoolExecutor(jobs) as pool:
            return [step for steps in pool.map(run, range(jobs)) for step in steps]

    def find_example(self, steps: Sequence[Step], seconds: int) -> Step | None:
        """The smallest step whose effect shows in every run, reduced."""
        for step in sorted(steps, key=lambda step: len(step.case))[:_MAX_TRIES]:
            for line in list(run_tool(["outputs", *self._flags, f"--reduce={seconds}", "-"],
                                      stdin=step.case, build=self.changed)):
                if line["effect"] == step.effect:
                    return Step.from_json(line)
        return None


def reduce_against(text: str, failing: Build, passing: Build, seconds: int) -> Outcome:
    """Like `reduce`, but the second build passes the case, and each step on the way."""
    [line] = run_tool(["reduce", *as_flags(tool=failing.tool), *passing.as_other(),
                       f"--seconds={seconds}", "-"], stdin=text, build=failing)
    return Outcome.from_json(line)
