"""Lit tests of findings: writing them, and reading what a folder of them knows."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

from loopfuzz import lit_text
from loopfuzz.cases import Outcome

_RIGHT_BEHAVIOUR = {
    "crash": "must transform this input or decline it, and not crash",
    "invalid-ir": "must leave IR that verifies, prints and parses back",
    "miscompile": "must keep what this input computes",
    "hang": "must end in time and memory that fit this input",
    "nondeterministic": "must give this input the same output every time",
    "missed-raise": "must raise these accesses, however their indices are spelled",
}
_MAX_EVIDENCE_LINES = 14


@dataclass(frozen=True)
class Regression:
    path: Path
    open_signatures: list[str]
    upstream: list[str]
    fixes: list[str]

    @staticmethod
    def read(path: Path) -> "Regression":
        text = path.read_text(encoding="utf-8-sig", errors="replace")

        def values(keyword: str) -> list[str]:
            return [value.strip() for value in re.findall(f"^// {keyword}:(.*)", text, re.M)]

        return Regression(path, values("OPEN"), values("UPSTREAM"), values("FIX"))

    def describe(self) -> str:
        return "\n".join([f"known as:  {self.path}",
                          *(f"upstream:  {issue}" for issue in self.upstream),
                          *(f"fix:       {fix}" for fix in self.fixes)])


def read_known(folder: Path) -> dict[str, Regression]:
    """The regression of each signature that is recorded as open."""
    return {signature: regression
            for regression in map(Regression.read, sorted(folder.rglob("*.mlir")))
            for signature in regression.open_signatures}


def name_for(finding: Outcome) -> str:
    digest = hashlib.sha256(str(finding.signature).encode()).hexdigest()[:8]
    return f"{finding.pass_name}-{finding.kind}-{digest}"


def open_line(signature: str) -> str:
    return f"// OPEN: {lit_text.as_prose(signature)}\n"


def render_test(finding: Outcome, tool: Path | None = None) -> str:
    """A case that passes once the fault is fixed."""
    command = "loopfuzz repro %s"
    if tool:
        command += " --opt " + lit_text.as_argument(str(tool))
    evidence = "\n".join(finding.detail.splitlines()[:_MAX_EVIDENCE_LINES])
    return (f"// RUN: {command}\n"
            + (open_line(finding.signature) if finding.signature else "")
            + lit_text.as_comment(f"\n{finding.pass_name} {_RIGHT_BEHAVIOUR[finding.kind]}.\n"
                                  f"\n{evidence}")
            + "\n" + lit_text.as_ir(finding.case))


def render_script_test(case: str, script: Path) -> str:
    """A case that passes once the interestingness test no longer exits with 0 on it."""
    return f"// RUN: not {lit_text.as_argument(str(script))} %s\n\n{lit_text.as_ir(case)}"
