"""Runs cases on two builds, through the C++ tool."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from loopfuzz.cases import Build, Outcome, as_flags, run_on_files, run_tool


@dataclass(frozen=True)
class Contrast:
    """`change` is none, worse, better or different. A higher `reach` came nearer to the aim."""

    change: str
    reach: int
    own: Outcome
    other: Outcome


def contrast_files(files: Sequence[Path], own: Build, other: Build, aim: Path | None,
                   quick: bool) -> Iterator[Contrast]:
    """Every change is confirmed. With `quick`, outcomes that do not differ have only a kind."""
    flags = [*as_flags(tool=own.tool), *other.as_other(), f"--aim={aim or ''}"]
    for line in run_on_files(["contrast", *flags], files, quick, own):
        yield Contrast(line["change"], line["reach"], Outcome.from_json(line["own"]),
                       Outcome.from_json(line["other"]))


def reduce_against(text: str, failing: Build, passing: Build, seconds: int) -> Outcome:
    """Like `reduce`, but the second build passes the case, and each step on the way."""
    [line] = run_tool(["reduce", *as_flags(tool=failing.tool), *passing.as_other(),
                       f"--seconds={seconds}", "-"], stdin=text, build=failing)
    return Outcome.from_json(line)
