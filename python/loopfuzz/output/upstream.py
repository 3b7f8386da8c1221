"""A finding as MLIR's maintainers want it: a test for their suite, and the text of an issue."""

import hashlib
import os
import re
import shlex
import subprocess
import tempfile
from pathlib import Path

from loopfuzz.builds.mlir import is_main
from loopfuzz.cases import case_tool
from loopfuzz.cases.outcome import Outcome
from loopfuzz.errors import UserError
from loopfuzz.output import standalone
from loopfuzz.output.rendering import template
from loopfuzz.regressions import lit_text
from loopfuzz.tools import describe_version, llvm_tool

_SEAL = "\n<!-- written by loopfuzz, checksum "
_PLAIN_PIPELINE = re.compile(r"[\w.,(){}= -]+")


def _needed_features(finding: Outcome, on_stock: Outcome) -> list[str]:
    """What a build needs for the test to fail, in the words of MLIR's lit suite."""
    if on_stock.is_finding:
        return []
    if "AddressSanitizer" in finding.detail:
        return ["asserts", "asan"]
    return ["asserts", "ubsan"] if "UndefinedBehaviorSanitizer" in finding.detail else ["asserts"]


def _forbid(ir: str, wrong: str) -> str:
    """A FileCheck pattern for the lines that the pass made, so that only a change passes."""
    before, after = ([line.strip() for line in text.strip().splitlines()] for text in (ir, wrong))
    start = len(os.path.commonprefix([before, after]))
    end = len(after) - len(os.path.commonprefix([before[start:][::-1], after[start:][::-1]]))
    literal = [re.sub(r'\{\{|\[\[|\{$|[^ ]*"[^"]*"', "{{.*}}", line)
               for line in after[max(start - 1, 0):end + 1]]
    return "{{[[:space:]]+}}".join(literal)


def _render_test(finding: Outcome, ir: str, flags: list[str], features: list[str]) -> str:
    plain = _PLAIN_PIPELINE.fullmatch(finding.pipeline)
    words = flags + [f"--pass-pipeline={finding.pipeline}" if plain else "--run-reproducer"]
    command = " ".join(["mlir-opt %s", *map(lit_text.as_argument, words)])
    function = re.search(r"func\.func (@\w+)", ir)
    checks = f"// CHECK-LABEL: {function[1] if function else 'module'}\n"
    if finding.kind == "miscompile":
        command += " --mlir-print-local-scope"
        checks = ("// The wrong output must not come back. With the fix, check for the right one.\n"
                  f"// CHECK-NOT: {lit_text.as_prose(_forbid(ir, finding.output))}\n")
    if finding.symptom.startswith("does not parse back"):
        command += " | " + " ".join(["mlir-opt", *flags])
    runs = [f"{command} | FileCheck %s"]
    if finding.kind == "nondeterministic":
        runs += [f"{command} > %t", *[f"{command} | diff - %t"] * 8]
    return ("".join(f"// RUN: {line}\n" for line in runs)
            + (f"// REQUIRES: {', '.join(features)}\n" if features else "")
            + f"\n{checks}{lit_text.as_ir(ir if plain else finding.case)}")


def prepare_submission(finding: Outcome, tool: Path | None) -> tuple[str, str]:
    """Returns the test and the issue."""
    stock = llvm_tool("mlir-opt")
    on_stock = case_tool.check(finding.case, tool=stock)
    if finding.kind == "missed-raise" or (on_stock.kind == "bad-input" and not tool):
        raise UserError(f"stock mlir-opt cannot run this finding: {on_stock.detail}")
    features = [] if tool else _needed_features(finding, on_stock)

    ir = finding.case.rpartition("{-#")[0].rstrip() + "\n"
    registered = subprocess.run([tool or stock], input=ir, encoding="utf-8", errors="replace",
                                capture_output=True)
    flags = ["--allow-unregistered-dialect"] if registered.returncode else []
    runner = None
    if finding.kind == "miscompile" and not tool:
        with tempfile.TemporaryDirectory() as scratch:
            program = Path(scratch, "program.mlir")
            if standalone.write_runner(finding, program).shows:
                runner = program.read_text(encoding="utf-8")

    stated = re.search(r"version (\S+)", describe_version(tool or stock))
    version = stated[1] if stated else "unknown"
    issue = template("issue.md").render(
        finding=finding, ir=ir, features=features, runner=runner,
        version=version, is_main=is_main(version),
        command=shlex.join(["mlir-opt", "input.mlir", *flags,
                            f"--pass-pipeline={finding.pipeline}"]))
    return _render_test(finding, ir, flags, features), issue


def seal(issue: str) -> str:
    """Adds a last line, hidden on GitHub, that shows the text to be as loopfuzz wrote it."""
    return f"{issue}{_SEAL}{hashlib.sha256(issue.encode()).hexdigest()[:16]} -->\n"


def refuse_to_replace_issue(path: Path) -> None:
    """The user did not name this file, so it may be their own, or their edit of an earlier one."""
    text = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
    if os.path.lexists(path) and (path.is_symlink() or seal(text.rpartition(_SEAL)[0]) != text):
        raise UserError(f"the issue's text goes to {path}, which loopfuzz did not write or which "
                        "was edited since: move it away, or give another -o")
