"""The HTML page about campaigns. templates/report.html lays out what is worked out here."""

import difflib
import math
import os
import re
import secrets
import shlex
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from loopfuzz.campaign.folder import Finding, Summary
from loopfuzz.campaign.merging import add_statistics
from loopfuzz.cases.outcome import FINDING_KINDS
from loopfuzz.coverage.pass_lines import Coverage, missed_ranges
from loopfuzz.output.rendering import template
from loopfuzz.regressions.known import Regression

_MAX_DIFF_LINES = 400


@dataclass(frozen=True)
class _Entry:
    finding: Finding
    case: str
    diff: list[str]
    command: str
    regression: Regression | None

    @property
    def is_introduced(self) -> bool:
        return self.finding.get("introduced", False)


@dataclass(frozen=True)
class _Plot:
    """A line of steps. Positions are fractions of the axes."""

    title: str
    points: list[tuple[float, float]]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def _ticks(top: float, label: Callable[[float], str], least: float) -> list[tuple[float, str]]:
    """At most five round numbers from zero to `top`."""
    power = 10 ** math.floor(math.log10(top / 4))
    step = max(least, next(power * factor for factor in (1, 2, 5, 10) if power * factor >= top / 4))
    return [(count * step / top, label(count * step)) for count in range(int(top / step) + 1)]


def _time_unit(seconds: float) -> tuple[int, str]:
    return next(((size, name) for size, name in [(3600, "h"), (60, "min")] if seconds >= 3 * size),
                (1, "s"))


def _duration(seconds: float) -> str:
    size, name = _time_unit(seconds)
    return f"{round(seconds / size, 1):g} {name}"


def _plot(title: str, points: Sequence[tuple[float, float]], seconds: float) -> _Plot:
    right = max([1, seconds, *(x for x, _ in points)])
    top = max([1, *(y for _, y in points)]) * 1.05
    size, name = _time_unit(right)
    return _Plot(title, [(x / right, y / top) for x, y in points],
                 _ticks(right / size, lambda x: f"{x:g} {name}", least=0),
                 _ticks(top, lambda y: f"{y:,.0f}", least=1))


def _diff(case: str, output: str) -> list[str]:
    before = case.rpartition("{-#")[0].strip().splitlines()
    after = output.strip().splitlines()
    if not after:
        return []
    # With the whole case as context there is one hunk, after three lines of headers.
    lines = list(difflib.unified_diff(before, after, n=len(before), lineterm=""))[3:]
    left_out = len(lines) - _MAX_DIFF_LINES
    return lines[:_MAX_DIFF_LINES] + ([f" ({left_out} more lines)"] if left_out > 0 else [])


def _entry(home: Path, folder: Path, finding: Finding, tool: str | None,
           regression: Regression | None) -> _Entry:
    path = folder / finding["case"]
    case = path.read_text(encoding="utf-8", errors="replace")
    command = ["loopfuzz", "repro", os.path.relpath(path.resolve(), home.resolve()),
               *(["--opt", tool] if tool else [])]
    return _Entry(finding, case, _diff(case, finding.get("output", "")), shlex.join(command),
                  regression)


def is_own_page(path: Path) -> bool:
    return path.is_file() and bool(
        re.search(rb"<title>loopfuzz: \d+ findings, \d+ new</title>", path.read_bytes()))


def render_page(home: Path, summaries: Mapping[Path, Summary],
                findings: Sequence[tuple[Path, Finding]], known: Mapping[str, Regression],
                unfinished: Sequence[Path], coverage: Coverage | None = None) -> str:
    """Paths on the page are relative to `home`, the folder that holds it."""
    total = Summary()
    add_statistics(total, list(summaries.values()))
    entries = [_entry(home, folder, finding, summaries[folder].opt, known.get(finding["signature"]))
               for folder, finding in findings]
    entries.sort(key=lambda entry: (entry.finding["pass"],
                                    FINDING_KINDS.index(entry.finding["kind"])))
    times = sorted(finding["first_seen_seconds"] for _, finding in findings)
    findings_of = Counter(finding["pass"] for _, finding in findings)
    return template("report.html").render(
        total=total, campaigns=len(summaries), entries=entries, duration=_duration,
        settings=sorted({f"On {part.opt or part.mlir}" + f", against {part.base}" * bool(part.base)
                         for part in summaries.values() if part.opt or part.mlir}),
        unfinished=[os.path.relpath(folder, home) for folder in unfinished],
        internal_errors=[os.path.relpath(folder / case, home)
                         for folder, part in summaries.items() for case in part.internal_errors],
        kinds=Counter(finding["kind"] for _, finding in findings).most_common(),
        passes=[(name, Counter(total.passes.get(name)), findings_of[name])
                for name in sorted({*total.passes, *findings_of})],
        plots=[_plot("Edges covered", [(x, y) for x, _, y in total.history], total.seconds),
               _plot("Findings", [(x, n + 1) for n, x in enumerate(times)], total.seconds)],
        coverage=coverage, missed_ranges=missed_ranges, nonce=secrets.token_hex())
