"""Runs cases on two builds, through the C++ tool."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from loopfuzz.cases.case_tool import Build, as_flags, run_on_files, run_tool
from loopfuzz.cases.outcome import Outcome

# Of `reach`, as in the engine's Aim.h.
SAME_FILE, CHANGED_LINE = 1, 3
# So many cases in a row that do not recur show that a pass's output varies anyway.
_MAX_TRIES = 10


@dataclass(frozen=True)
class OutcomePair:
    """`change` is none, worse, better or different. A higher `reach` came nearer to the aim."""

    change: str
    reach: int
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
    reach: int
    # The changed lines that it runs.
    lines: tuple[str, ...]
    # Empty if there is no effect.
    case: str

    @staticmethod
    def from_json(line: dict[str, Any]) -> "Step":
        line["lines"] = tuple(line["lines"])
        return Step(**line)


@dataclass(frozen=True)
class BuildPair:
    changed: Build
    unchanged: Build
    aim: Path | None = None

    @property
    def _flags(self) -> list[str]:
        return [*as_flags(tool=self.changed.tool), *self.unchanged.as_other(),
                f"--aim={self.aim or ''}"]

    def check(self, files: Sequence[Path], quick: bool = False) -> Iterator[OutcomePair]:
        """Every change is confirmed. With `quick`, outcomes that do not differ have only a kind."""
        for line in run_on_files(["contrast", *self._flags], files, quick, self.changed):
            yield OutcomePair(line["change"], line["reach"], Outcome.from_json(line["own"]),
                              Outcome.from_json(line["other"]), line["differing"])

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
