"""What the gate found, and the forms in which it says so."""

import json
import tempfile
import textwrap
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from loopfuzz.campaign.folder import Finding, Summary
from loopfuzz.cases.outcome import Outcome
from loopfuzz.files import unused_path, write_whole
from loopfuzz.gate.lines import Reached
from loopfuzz.output import ci_results
from loopfuzz.regressions.known import Known
from loopfuzz.regressions.writing import name_for, render_test

_MAX_MISSED_SHOWN = 10
_MAX_PASSES_SHOWN = 3
_MAX_TESTS_SHOWN = 10


@dataclass(frozen=True)
class Loss:
    """Of the cases that a pass transformed rightly `before` the change, it still does `after`."""

    pass_name: str
    before: int
    after: int
    case: Path
    # What the changed build says as it declines the case.
    refusal: str
    fails: bool

    @property
    def summary(self) -> str:
        return f"{self.pass_name} transforms {self.after} of the {self.before} cases that it did"

    @property
    def detail(self) -> str:
        lines = [f"The changed build declines this one: {self.refusal.strip()}" if self.refusal
                 else "The changed build does not transform this one."]
        if self.fails:
            lines.append(f"If the loss is intended, give --allow-loss {self.pass_name}.")
        return "\n".join(lines)


def _entry(outcome: Outcome, known: bool, case: Path | str = "", test: Path | str = "",
           seconds: float = 0) -> Finding:
    return {"kind": outcome.kind, "pass": outcome.pass_name, "signature": outcome.signature or "",
            "known": known, "input_defined": outcome.input_defined, "ops": outcome.ops,
            "first_seen_seconds": round(seconds, 1), "case": str(case), "test": str(test),
            "detail": outcome.detail}


@dataclass
class GateResult:
    """`out` keeps the files of the findings. If it is None, the first of them makes one."""

    out: Path | None
    known: Known
    new: list[Finding] = field(default_factory=list)
    fixed: list[Finding] = field(default_factory=list)
    still_open: list[Finding] = field(default_factory=list)
    lost: list[Loss] = field(default_factory=list)
    # Of MLIR's lit tests: how many pass, and why each of the others says nothing.
    tests_passed: int = 0
    tests_not_run: dict[str, str] = field(default_factory=dict)
    lines: Reached | None = None
    executions: int = 0
    # Of fuzzing, by pass.
    fuzzed: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    # Why a result with no new finding is no pass.
    untested: str = ""
    start: float = field(default_factory=time.monotonic)
    # By step.
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))

    @property
    def fails(self) -> bool:
        return bool(self.new) or any(loss.fails for loss in self.lost)

    @contextmanager
    def timing(self, step: str) -> Iterator[None]:
        start = time.monotonic()
        yield
        self.seconds[step] = round(self.seconds[step] + time.monotonic() - start, 1)

    def keep(self, name: str, text: str) -> Path:
        """Writes a file in `out`. If another text has the name, this one gets a number."""
        self.out = self.out or Path(tempfile.mkdtemp(prefix="loopfuzz-gate-"))
        path, data = self.out.absolute() / name, text.encode("utf-8", "surrogateescape")
        if not (path.is_file() and path.read_bytes() == data):
            path = unused_path(path)
            write_whole(path, data)
        return path

    def _keep(self, outcome: Outcome, tool: Path | None, is_open: bool) -> tuple[Path, Path]:
        name = f"{name_for(outcome)}.mlir"
        test = render_test(outcome if is_open else replace(outcome, signature=None),
                           tool)
        return self.keep(f"findings/{name}", outcome.case), self.keep(f"tests/{name}", test)

    def add(self, findings: list[Finding], outcome: Outcome, *, regression: Path | None = None,
            tool: Path | None = None, is_open: bool = False) -> None:
        """Lists a signature once. `is_open` tells if the unchanged build fails the test."""
        signature = outcome.signature or f"{outcome.kind}: {outcome.pass_name}: {outcome.symptom}"
        if signature in signatures(findings):
            return
        case, test = (regression, regression) if regression else self._keep(
            replace(outcome, signature=signature), tool, is_open)
        # A new fault may well look like an open one, and is new all the same.
        known = findings is self.still_open or (findings is self.fixed and signature in self.known)
        findings.append(_entry(replace(outcome, signature=signature), known, case.absolute(),
                               test.absolute(), time.monotonic() - self.start))

    def count_fuzzing(self, summary: Summary) -> None:
        self.executions += summary.executions
        self.fuzzed.update({name: counts["executions"] for name, counts in summary.passes.items()})

    def _describe_reach(self) -> str:
        if not self.lines:
            return ""
        reached, missed = len(self.lines.reached), len(self.lines.missed)
        if reached + missed == 0:
            return "none of the changed lines is a statement, so their reach is not measured"
        return f"{reached} of {reached + missed} changed lines reached"

    def title(self) -> str:
        word = "fails" if self.fails else "cannot tell" if self.untested else "passes"
        return "; ".join(filter(None, [
            f"The gate {word}: {len(self.new)} new, {len(self.fixed)} fixed, "
            f"{len(self.still_open)} still open",
            f"losses in {', '.join(loss.pass_name for loss in self.lost)}" if self.lost else "",
            f"{self.executions:,} executions",
            self._describe_reach()]))

    def as_text(self) -> str:
        lines = []
        # The open findings are many and always the same, so they are only counted.
        for heading, findings in ("Fixed", self.fixed), ("New", self.new):
            lines += [f"{heading}:"] if findings else []
            for finding in findings:
                lines += [f"  {finding['signature']}", f"      {finding['test']}"]
                if findings is self.new:
                    lines.append(textwrap.indent(finding["detail"].rstrip(), "      "))
        lines += ["Lost:"] if self.lost else []
        for loss in self.lost:
            lines += [f"  {loss.summary}", f"      {loss.case}",
                      textwrap.indent(loss.detail, "      ")]
        if self.tests_passed or self.tests_not_run:
            lines.append(f"MLIR's lit tests: {self.tests_passed} pass, {len(self.tests_not_run)} "
                         "cannot run")
        not_run = [f"  {test}: {why}" for test, why in self.tests_not_run.items()]
        lines += not_run[:_MAX_TESTS_SHOWN]
        lines += ["  --json names the others."] if not_run[_MAX_TESTS_SHOWN:] else []
        if most := self.fuzzed.most_common(_MAX_PASSES_SHOWN):
            lines.append("Fuzzed most: " + ", ".join(f"{name} {count:,}" for name, count in most))
        missed = self.lines.missed if self.lines else []
        lines += [f"Not reached: {place}" for place in missed[:_MAX_MISSED_SHOWN]]
        return "\n".join([*lines, *self.notes, self.title()])

    def as_json(self) -> str:
        lines = self.lines and {"reached": self.lines.reached, "missed": self.lines.missed}
        lost = [{"pass": loss.pass_name, "before": loss.before, "after": loss.after,
                 "case": str(loss.case), "fails": loss.fails} for loss in self.lost]
        return json.dumps({"new": self.new, "fixed": self.fixed, "still_open": self.still_open,
                           "lost": lost, "untested": self.untested or None,
                           "lit_tests": {"passed": self.tests_passed,
                                         "not_run": self.tests_not_run},
                           "changed_lines": lines, "executions": self.executions,
                           "fuzzed": self.fuzzed, "seconds": self.seconds, "notes": self.notes},
                          indent=1)

    def write_for_ci(self, junit: Path | None, markdown: Path | None) -> None:
        def losses(are_skipped: bool) -> list[Finding]:
            return [_entry(Outcome("lost", loss.pass_name, loss.summary, detail=loss.detail),
                           are_skipped and not loss.fails, loss.case, loss.case)
                    for loss in self.lost]

        untested = [_entry(Outcome("untested", "gate", "the change could not be tested",
                                   detail=self.untested), known=False)
                    ] if self.untested and not self.fails else []
        not_run = [_entry(Outcome("not-run", test, why), known=True)
                   for test, why in self.tests_not_run.items()]
        if junit:
            ci_results.write_junit(junit, [*self.new, *losses(are_skipped=True), *untested,
                                           *self.still_open, *not_run])
        if markdown:
            rare = {"Lost": losses(are_skipped=False), "Untested": untested,
                    "Lit tests that cannot run": not_run}
            ci_results.write_markdown(markdown, self.title(), {
                "New": self.new, **{name: listed for name, listed in rare.items() if listed},
                "Fixed": self.fixed, "Still open": self.still_open})


def signatures(findings: list[Finding]) -> set[str]:
    return {finding["signature"] for finding in findings}
