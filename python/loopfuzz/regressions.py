"""Lit tests of findings: writing them, and reading what a folder of them knows."""

import hashlib
import json
import re
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from loopfuzz import lit_text
from loopfuzz.cases import Outcome
from loopfuzz.errors import UserError
from loopfuzz.tools import built

_RIGHT_BEHAVIOUR = {
    "crash": "must transform this input or decline it, and not crash",
    "invalid-ir": "must leave IR that verifies, prints and parses back",
    "miscompile": "must keep what this input computes",
    "hang": "must end in time and memory that fit this input",
    "nondeterministic": "must give this input the same output every time",
    "missed-raise": "must raise these accesses, however their indices are spelled",
}
_MAX_EVIDENCE_LINES = 14
# A test without this line has the signatures of the first scheme.
_CURRENT_SCHEME = "// SIGNATURES: 2"


@cache
def _renew(path: Path) -> list[str]:
    result = subprocess.run([built("loopfuzz-case"), "known", "--", path], capture_output=True,
                            encoding="utf-8", errors="replace")
    if result.returncode != 0:
        raise UserError(f"cannot renew the signatures of {path}: {result.stderr.strip()}")
    signatures: list[str] = json.loads(result.stdout)["signatures"]
    return signatures


def _may_have_become(line: str, signature: str) -> bool:
    """Spares most regressions their renewal, which takes a reduction."""
    if line.startswith("crash: "):
        return line.startswith(f"{signature} in ")
    kind, _, rest = line.partition(": ")
    return signature.startswith((f"{kind}: {rest.partition(': ')[0]}: ", f"{kind}: canonicalize: "))


class _EarlierSignatures(list[str]):
    """OPEN lines of the first scheme. `in` also finds what they stand for today."""

    def __init__(self, lines: list[str], path: Path) -> None:
        super().__init__(lines)
        self.path = path

    def __contains__(self, signature: object) -> bool:
        return super().__contains__(signature) or (
            any(_may_have_become(line, str(signature)) for line in self)
            and signature in _renew(self.path))


@dataclass(frozen=True)
class Regression:
    path: Path
    open_signatures: list[str]
    # What campaigns of an earlier loopfuzz call this fault.
    former_signatures: list[str]
    causes: list[str]
    upstream: list[str]
    fixes: list[str]

    @staticmethod
    def read(path: Path) -> "Regression":
        text = path.read_text(encoding="utf-8-sig", errors="replace")

        def values(keyword: str) -> list[str]:
            return [value.strip() for value in re.findall(f"^// {keyword}:(.*)", text, re.M)]

        signatures = values("OPEN")
        if _CURRENT_SCHEME not in map(str.rstrip, text.splitlines()):
            signatures = _EarlierSignatures(signatures, path)
        return Regression(path, signatures, values("WAS OPEN") if signatures else [],
                          values("CAUSE"), values("UPSTREAM"), values("FIX"))

    def renew_signatures(self) -> list[str]:
        """The OPEN lines, and what they stand for today."""
        is_earlier = isinstance(self.open_signatures, _EarlierSignatures)
        return _renew(self.path) if is_earlier else self.open_signatures

    def describe(self) -> str:
        return "\n".join([f"known as:  {self.path}",
                          *(f"cause:     {cause}" for cause in self.causes),
                          *(f"upstream:  {issue}" for issue in self.upstream),
                          *(f"fix:       {fix}" for fix in self.fixes)])


class _Known(dict[str, Regression]):
    """Asks the regressions of the first scheme for a signature that no line has."""

    def __init__(self, regressions: list[Regression]) -> None:
        super().__init__((signature, regression) for regression in regressions
                         for signature in regression.former_signatures + regression.open_signatures)
        self.earlier = [regression for regression in regressions
                        if isinstance(regression.open_signatures, _EarlierSignatures)]

    def __missing__(self, signature: str) -> Regression:
        for regression in self.earlier:
            if signature in regression.open_signatures:
                return regression
        raise KeyError(signature)

    def get(self, signature: str, default: Any = None, /) -> Any:
        try:
            return self[signature]
        except KeyError:
            return default

    def __contains__(self, signature: object) -> bool:
        return self.get(str(signature)) is not None


def read_known(folder: Path) -> dict[str, Regression]:
    """The regression of each signature that is recorded as open."""
    return _Known([Regression.read(path) for path in sorted(folder.rglob("*.mlir"))])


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
            + (f"{open_line(finding.signature)}{_CURRENT_SCHEME}\n" if finding.signature else "")
            + lit_text.as_comment(f"\n{finding.pass_name} {_RIGHT_BEHAVIOUR[finding.kind]}.\n"
                                  f"\n{evidence}")
            + "\n" + lit_text.as_ir(finding.case))


def render_script_test(case: str, script: Path) -> str:
    """A case that passes once the interestingness test no longer exits with 0 on it."""
    return f"// RUN: not {lit_text.as_argument(str(script))} %s\n\n{lit_text.as_ir(case)}"
