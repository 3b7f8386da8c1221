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

from loopfuzz import regressions, results
from loopfuzz.campaign.folder import Finding, Summary
from loopfuzz.cases import Outcome
from loopfuzz.files import write_whole
from loopfuzz.gate.lines import Reached

_MAX_MISSED_SHOWN = 10
_MAX_PASSES_SHOWN = 3


@dataclass
class Verdict:
    """`out` keeps the files of the findings. If it is None, the first of them makes one."""

    out: Path | None
    known: regressions.Known
    new: list[Finding] = field(default_factory=list)
    fixed: list[Finding] = field(default_factory=list)
    still_open: list[Finding] = field(default_factory=list)
    lines: Reached | None = None
    executions: int = 0
    # Of fuzzing, by pass.
    fuzzed: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    # Why a verdict with no new finding is no pass.
    untested: str = ""
    start: float = field(default_factory=time.monotonic)
    # By step.
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))

    @contextmanager
    def timing(self, step: str) -> Iterator[None]:
        start = time.monotonic()
        yield
        self.seconds[step] = round(self.seconds[step] + time.monotonic() - start, 1)

    def _keep(self, outcome: Outcome, tool: Path | None, is_open: bool) -> tuple[Path, Path]:
        self.out = self.out or Path(tempfile.mkdtemp(prefix="loopfuzz-gate-"))
        case, test = (self.out / folder / f"{regressions.name_for(outcome)}.mlir"
                      for folder in ("findings", "tests"))
        write_whole(case, outcome.case)
        write_whole(test, regressions.render_test(
            outcome if is_open else replace(outcome, signature=None), tool))
        return case, test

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
        findings.append({
            "kind": outcome.kind, "pass": outcome.pass_name, "signature": signature,
            "known": known, "input_defined": outcome.input_defined, "ops": outcome.ops,
            "first_seen_seconds": round(time.monotonic() - self.start, 1),
            "case": str(case.absolute()), "test": str(test.absolute()), "detail": outcome.detail})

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
        word = "fails" if self.new else "cannot tell" if self.untested else "passes"
        return "; ".join(filter(None, [
            f"The gate {word}: {len(self.new)} new, {len(self.fixed)} fixed, "
            f"{len(self.still_open)} still open", f"{self.executions:,} executions",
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
        if most := self.fuzzed.most_common(_MAX_PASSES_SHOWN):
            lines.append("Fuzzed most: " + ", ".join(f"{name} {count:,}" for name, count in most))
        missed = self.lines.missed if self.lines else []
        lines += [f"Not reached: {place}" for place in missed[:_MAX_MISSED_SHOWN]]
        return "\n".join([*lines, *self.notes, self.title()])

    def as_json(self) -> str:
        lines = self.lines and {"reached": self.lines.reached, "missed": self.lines.missed}
        return json.dumps({"new": self.new, "fixed": self.fixed, "still_open": self.still_open,
                           "changed_lines": lines, "executions": self.executions,
                           "fuzzed": self.fuzzed, "seconds": self.seconds, "notes": self.notes},
                          indent=1)

    def write_for_ci(self, junit: Path | None, markdown: Path | None) -> None:
        if junit:
            results.write_junit(junit, [*self.new, *self.still_open])
        if markdown:
            results.write_markdown(markdown, self.title(), {
                "New": self.new, "Fixed": self.fixed, "Still open": self.still_open})


def signatures(findings: list[Finding]) -> set[str]:
    return {finding["signature"] for finding in findings}
