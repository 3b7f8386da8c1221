"""Writes findings as lit tests."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

from loopfuzz.builds.mlir import REFERENCE_VERSION, mlir_of
from loopfuzz.cases.outcome import Outcome
from loopfuzz.errors import UserError
from loopfuzz.regressions import lit_text
from loopfuzz.regressions.known import CURRENT_SCHEME, RIGHT_BEHAVIOUR, State
from loopfuzz.tools import BUILD

_MAX_EVIDENCE_LINES = 14


def name_for(finding: Outcome) -> str:
    digest = hashlib.sha256(str(finding.signature).encode()).hexdigest()[:8]
    return f"{finding.pass_name}-{finding.kind}-{digest}"


def open_line(signature: str) -> str:
    return f"// OPEN: {lit_text.as_prose(signature)}"


def add_directives(test: bytes, lines: Iterable[str]) -> bytes:
    """On bytes, so that the rest of the user's file stays as it is."""
    directives = list(re.finditer(rb"^(?:\xef\xbb\xbf)?// (?:RUN|OPEN):[^\r\n]*", test, re.M))
    if not directives:
        raise UserError("the test is not a regression: it has no '// RUN:' line")
    end, newline = directives[-1].end(), b"\r\n" if b"\r\n" in test else b"\n"
    return test[:end] + b"".join(newline + line.encode() for line in lines) + test[end:]


def render_test(finding: Outcome, tool: Path | None = None, patch: str | None = None) -> str:
    """A case that passes once the fault is fixed. `patch` is relative to the test's folder."""
    command = "loopfuzz repro %s"
    if patch:
        command += ' --patch "%S"/' + lit_text.as_argument(patch)
    if tool:
        # A suite has these folders on its PATH, wherever it runs.
        is_at_hand = tool.parent in (BUILD / "bin", BUILD / "llvm-bin")
        command += " --opt " + lit_text.as_argument(tool.name if is_at_hand else str(tool))
    evidence = "\n".join(finding.detail.splitlines()[:_MAX_EVIDENCE_LINES])
    mlir, lines = mlir_of(), [f"// RUN: {command}"]
    if finding.signature:
        is_elsewhere = not tool and mlir.major != REFERENCE_VERSION
        lines += [open_line(finding.signature), *[State("open").as_line(mlir.major)] * is_elsewhere,
                  CURRENT_SCHEME]
    place = "" if tool or mlir.is_instrumented else f"Found on {mlir}.\n"
    return ("".join(f"{line}\n" for line in lines)
            + lit_text.as_comment(f"\n{finding.pass_name} {RIGHT_BEHAVIOUR[finding.kind]}.\n"
                                  f"{place}\n{evidence}")
            + "\n" + lit_text.as_ir(finding.case))


def render_script_test(case: str, script: Path) -> str:
    """A case that passes once the interestingness test no longer exits with 0 on it."""
    return f"// RUN: not {lit_text.as_argument(str(script))} %s\n\n{lit_text.as_ir(case)}"
