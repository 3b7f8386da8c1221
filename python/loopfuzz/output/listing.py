"""The list of findings with which a campaign ends."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from loopfuzz.campaign.folder import Finding, Summary, passes_on_built_in
from loopfuzz.cases.culprit import Culprit
from loopfuzz.regressions.known import Known


def _describe_new(finding: Finding, folder: Path, known: Known) -> Iterator[str]:
    remarks = ["introduced" if finding.get("introduced") else "new", f"{finding['ops']} ops"]
    if passes_on_built_in(finding):
        remarks.append("does not fail on the built-in MLIR")
    if not finding["input_defined"]:
        remarks.append("input not shown to be defined")
    yield finding["signature"]
    yield f"    {folder / finding['test']} ({', '.join(remarks)})"
    if culprit := Culprit.from_json(finding.get("culprit")):
        yield f"    culprit: {culprit}"
    if regression := known.get(finding["signature"]):
        yield f"    may be related to {regression.path}"


def _count_by_pass(findings: Sequence[Finding]) -> Iterator[str]:
    counts = Counter(sorted(finding["pass"] for finding in findings))
    return (f"{count:5} {name}" for name, count in counts.most_common())


def list_findings(summary: Summary, folder: Path, known: Known) -> str:
    """The new ones keep the summary's order, which is by importance."""
    new = [finding for finding in summary.findings if not finding["known"]]
    old = [finding for finding in summary.findings if finding["known"]]
    lines = []
    if new:
        lines += ["", "New findings, the most serious first:",
                  *(line for finding in new for line in _describe_new(finding, folder, known))]
    if old:
        lines += ["", "Known findings, by pass:", *_count_by_pass(old)]
    lines += ["", f"{len(summary.findings)} findings, {len(new)} of them new, in "
                  f"{folder / 'summary.json'}"]
    if summary.base:
        introduced = sum(finding.get("introduced", False) for finding in new)
        lines.append(f"{introduced} are introduced: their cases pass on {summary.base}")
    return "\n".join(lines)
