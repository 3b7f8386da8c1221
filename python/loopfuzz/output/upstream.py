"""A finding as MLIR's maintainers want it: a test for their suite, and the text of an issue."""

import hashlib
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from loopfuzz.builds.mlir import is_main, mlir_of, source_tree
from loopfuzz.cases import case_tool
from loopfuzz.cases.case_tool import Build
from loopfuzz.cases.outcome import HARMLESS_KINDS, Outcome, ir_of
from loopfuzz.errors import UserError
from loopfuzz.output import standalone
from loopfuzz.output.rendering import template
from loopfuzz.output.upstream_test import confirm_test, render_upstream_test
from loopfuzz.tools import INSTALLED, describe_version, llvm_tool

_SEAL = "\n<!-- written by loopfuzz, checksum "


def _needed_features(finding: Outcome, on_stock: Outcome) -> list[str]:
    """What a build needs for the test to fail, in the words of MLIR's lit suite."""
    if on_stock.is_finding:
        return []
    if "AddressSanitizer" in finding.detail:
        return ["asserts", "asan"]
    return ["asserts", "ubsan"] if "UndefinedBehaviorSanitizer" in finding.detail else ["asserts"]


def _check_fix(finding: Outcome, patched: Build) -> Outcome:
    fixed = case_tool.check(finding.case, build=patched)
    # CHECK lines must not enshrine an output that may be just as wrong.
    is_shown = finding.kind != "miscompile" or fixed.kind in ("clean", "declined")
    if fixed.kind not in HARMLESS_KINDS or not is_shown:
        raise UserError("the patch is not shown to fix the finding: with it, the verdict is "
                        f"'{fixed.kind}'.\n{fixed.detail}".rstrip())
    return fixed


def _find_commit(tool: Path | None) -> str | None:
    """A version such as 24.0.0 names half a year of commits."""
    is_own_llvm = not tool and os.path.isabs(mlir_of().choice) and mlir_of().is_instrumented
    if is_own_llvm and not INSTALLED and (source_tree() / ".git").exists() and shutil.which("git"):
        return subprocess.run(["git", "rev-parse", "HEAD"], cwd=source_tree(), capture_output=True,
                              stdin=subprocess.DEVNULL, text=True).stdout.strip() or None
    # Debian's snapshots have the time and the commit in their package's version.
    snapshot = re.search(r"\b\d{14}[-+]([0-9a-f]{12})\b",
                         str((tool or llvm_tool("mlir-opt")).resolve()))
    return snapshot[1] if snapshot else None


def _write_runner(finding: Outcome) -> tuple[standalone.Runner, str]:
    """Returns the program too, without the comments that the issue has as text."""
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "program.mlir")
        runner = standalone.write_runner(finding, program)
        return runner, re.sub(r"\A(//.*\n)*", "", program.read_text(encoding="utf-8"))


def prepare_submission(finding: Outcome, tool: Path | None,
                       patched: Build | None = None) -> tuple[str, str]:
    """Returns the test and the issue. `patched` has a fix for the finding."""
    stock = llvm_tool("mlir-opt")
    on_stock = case_tool.check(finding.case, build=Build(tool=stock))
    if finding.kind == "missed-raise" or (on_stock.kind == "bad-input" and not tool):
        raise UserError(f"stock mlir-opt cannot run this finding: {on_stock.detail}")
    features = [] if tool else _needed_features(finding, on_stock)
    fixed = _check_fix(finding, patched) if patched else None

    ir = ir_of(finding.case)
    registered = subprocess.run([tool or stock], input=ir, encoding="utf-8", errors="replace",
                                capture_output=True)
    flags = ["--allow-unregistered-dialect"] if registered.returncode else []
    test = render_upstream_test(finding, fixed, flags, features)
    if patched:
        confirm_test(test, patched.opt, tool or Build().opt)

    is_runnable = finding.kind == "miscompile" and not tool
    runner, program = _write_runner(finding) if is_runnable else (None, "")
    stated = re.search(r"version (\S+)", describe_version(tool or stock))
    version = stated[1] if stated else "unknown"
    return test, template("issue.md").render(
        finding=finding, fixed=fixed, ir=ir, features=features, runner=runner, program=program,
        version=version, commit=_find_commit(tool), is_main=is_main(version),
        command=shlex.join(["mlir-opt", "input.mlir", *flags,
                            f"--pass-pipeline={finding.pipeline}"]))


def seal(issue: str) -> str:
    """Adds a last line, hidden on GitHub, that shows the text to be as loopfuzz wrote it."""
    return f"{issue}{_SEAL}{hashlib.sha256(issue.encode()).hexdigest()[:16]} -->\n"


def refuse_to_replace_issue(path: Path) -> None:
    """The user did not name this file, so it may be their own, or their edit of an earlier one."""
    text = path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""
    if os.path.lexists(path) and (path.is_symlink() or seal(text.rpartition(_SEAL)[0]) != text):
        raise UserError(f"the issue's text goes to {path}, which loopfuzz did not write or which "
                        "was edited since: move it away, or give another -o")
