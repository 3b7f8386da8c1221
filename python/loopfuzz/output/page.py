"""The HTML page about campaigns. templates/report.html lays out what is worked out here."""

import math
import os
import re
import secrets
import shlex
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from loopfuzz.campaign.folder import Finding, Summary, match_of
from loopfuzz.campaign.merging import add_statistics
from loopfuzz.cases.culprit import Culprit
from loopfuzz.cases.outcome import ir_of
from loopfuzz.coverage.pass_lines import Coverage, missed_ranges
from loopfuzz.output.ir_diff import diff_lines
from loopfuzz.output.rendering import template
from loopfuzz.regressions.known import Known, Regression

_MAX_DIFF_LINES = 400


@dataclass(frozen=True)
class _Entry:
    finding: Finding
    culprit: Culprit | None
    case: str
    diff: list[str]
    command: str
    regression: Regression | None
    regression_url: str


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


def _entry(home: Path, folder: Path, finding: Finding, summary: Summary, known: Known) -> _Entry:
    def from_home(path: Path) -> str:
        return os.path.relpath(path.resolve(), home.resolve())

    path = folder / finding["case"]
    case = path.read_text(encoding="utf-8", errors="replace")
    command = ["loopfuzz", "repro", from_home(path),
               *(["--opt", summary.opt] if summary.opt else []),
               *(["--patch", from_home(folder / summary.patch)] if summary.patch else [])]
    regression = match.regression if (match := match_of(finding, known)) else None
    # With the whole case as context there is one hunk, whose header says nothing.
    diff = diff_lines(ir_of(case), finding.get("output", ""), len(case), _MAX_DIFF_LINES)[1:]
    return _Entry(finding, Culprit.from_json(finding.get("culprit")), case, diff,
                  shlex.join(command), regression,
                  quote(os.fsencode(from_home(regression.path))) if regression else "")


def _group(entries: Sequence[_Entry]) -> dict[str, dict[str, list[_Entry]]]:
    """By heading and pass. New findings stay in the order of their importance."""
    groups: dict[str, dict[str, list[_Entry]]] = {"Introduced": {}, "New": {}, "Known": {}}
    for entry in sorted(entries, key=lambda entry: entry.finding["pass"] * entry.finding["known"]):
        finding = entry.finding
        age = "Introduced" if finding.get("introduced") else "Known" if finding["known"] else "New"
        groups[age].setdefault(finding["pass"], []).append(entry)
    return groups


def _describe_setting(summary: Summary) -> str:
    seeds = ", ".join(map(str, dict.fromkeys(summary.seeds)))
    return (f"On {summary.opt or summary.mlir}" + f" with {summary.patch}" * bool(summary.patch)
            + f", against {summary.base}" * bool(summary.base) + f", seed {seeds}" * bool(seeds))


def is_own_page(path: Path) -> bool:
    return path.is_file() and bool(
        re.search(rb"<title>loopfuzz: \d+ findings, \d+ new</title>", path.read_bytes()))


def render_page(home: Path, summaries: Mapping[Path, Summary],
                findings: Sequence[tuple[Path, Finding]], known: Known,
                unfinished: Sequence[Path], coverage: Coverage | None = None) -> str:
    """Paths on the page are relative to `home`, the folder that holds it."""
    total = Summary()
    add_statistics(total, list(summaries.values()))
    entries = [_entry(home, folder, finding, summaries[folder], known)
               for folder, finding in findings]
    times = sorted(finding["first_seen_seconds"] for _, finding in findings)
    findings_of = Counter(finding["pass"] for _, finding in findings)
    return template("report.html").render(
        total=total, campaigns=len(summaries), entries=entries, groups=_group(entries),
        duration=_duration,
        settings=sorted({_describe_setting(part)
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
