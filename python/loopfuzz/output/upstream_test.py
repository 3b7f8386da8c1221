"""A finding as a test for MLIR's own suite, which has only mlir-opt and FileCheck."""

import re
import shlex
import tempfile
from collections.abc import Sequence
from pathlib import Path

from loopfuzz.cases.outcome import Outcome, ir_of
from loopfuzz.errors import UserError
from loopfuzz.output.check_lines import expect_ir, without_module
from loopfuzz.regressions import lit_text
from loopfuzz.regressions.lit_runs import run_copies
from loopfuzz.tools import llvm_tool

_PLAIN_PIPELINE = re.compile(r"[\w.,(){}= -]+")
_RUNS_TO_COMPARE = 8
# For a pass that hangs without its fix.
_TIME_LIMIT_SECONDS = 20
_PURPOSES = {
    "crash": "must not crash on this input",
    "invalid-ir": "must leave valid IR",
    "miscompile": "must not change what this input computes",
    "hang": "must terminate on this input",
    "nondeterministic": "must give the same output in every run",
}
_NO_FIX_YET = ("The checks expect the input unchanged, which is one correct output. If the\n"
               "fix transforms it instead, check for that output.")


def _expect_error(fixed: Outcome) -> str:
    """The start of the message, as far as it is plain words."""
    words = re.match(r"[\w '.,-]*", fixed.detail.rpartition("error: ")[2])
    return f"// CHECK: error: {words[0] if words else ''}".rstrip() + "\n"


def _write_checks(finding: Outcome, fixed: Outcome | None) -> str:
    ir = ir_of(finding.case)
    purpose = lit_text.as_comment(f"{finding.pass_name} {_PURPOSES[finding.kind]}.")
    if fixed:
        return f"{purpose}\n" + (_expect_error(fixed) if fixed.kind == "declined"
                                 else expect_ir(fixed.output or ir))
    if finding.kind == "miscompile":
        return f"{purpose}{lit_text.as_comment(_NO_FIX_YET)}\n{expect_ir(ir)}"
    function = re.search(r"func\.func (@\w+)", ir)
    return (f"{purpose}// Any output will do, so only its start is checked.\n\n"
            f"// CHECK-LABEL: {function[1] if function else 'module'}\n")


def render_upstream_test(finding: Outcome, fixed: Outcome | None, flags: Sequence[str],
                         features: Sequence[str]) -> str:
    """`fixed` is what the case does with a fix."""
    plain = _PLAIN_PIPELINE.fullmatch(finding.pipeline)
    words = [*flags, f"--pass-pipeline={finding.pipeline}" if plain else "--run-reproducer"]
    command = " ".join(["mlir-opt %s", *map(lit_text.as_argument, words)])
    checks = _write_checks(finding, fixed)
    if fixed and fixed.kind == "declined":
        runs = [f"not {command} 2>&1 | FileCheck %s"]
    else:
        if finding.symptom.startswith("does not parse back"):
            command += " | " + " ".join(["mlir-opt", *flags])
        # Without the flag, maps and sets get aliases.
        if re.search(r"affine_(map|set)<|#\w+\.", checks):
            command += " --mlir-print-local-scope"
        runs = [f"{command} | FileCheck %s"]
        if finding.kind == "nondeterministic":
            runs += [f"{command} > %t", *[f"{command} | diff - %t"] * _RUNS_TO_COMPARE]
    ir = without_module(ir_of(finding.case)) if plain else finding.case
    return ("".join(f"// RUN: {line}\n" for line in runs)
            + (f"// REQUIRES: {', '.join(features)}\n" if features else "")
            + f"\n{checks}{lit_text.as_ir(ir)}")


def _run_test(test: str, tool: Path) -> tuple[bool, str]:
    """Through lit and FileCheck, with `tool` as mlir-opt. Returns whether it passes, and a log."""
    with tempfile.TemporaryDirectory() as scratch:
        tests, suite = Path(scratch, "tests"), Path(scratch, "suite")
        for folder in tests, suite:
            folder.mkdir()
        (tests / "test.mlir").write_text(test, encoding="utf-8")
        for name in "FileCheck", "not":
            (suite / name).symlink_to(llvm_tool(name))
        (suite / "mlir-opt").write_text(
            "#!/bin/sh\nexport LLVM_DISABLE_SYMBOLIZATION=1 ASAN_OPTIONS=symbolize=0\n"
            f'exec timeout {_TIME_LIMIT_SECONDS} {shlex.quote(str(tool))} "$@"\n')
        (suite / "mlir-opt").chmod(0o755)
        (suite / "lit.cfg.py").write_text(
            "import lit.formats\nconfig.name = 'upstream'\nconfig.suffixes = ['.mlir']\n"
            "config.test_format = lit.formats.ShTest()\n"
            "config.available_features = {'asserts', 'asan', 'ubsan'}\n"
            "config.substitutions.append((r'%s\\b', '\"%s\"'))\n"
            f"config.environment['PATH'] = {str(suite)!r} + ':' + config.environment['PATH']\n")
        [result] = run_copies(tests, [Path("test.mlir")], suite, jobs=1)
    return result.passed, result.output


def confirm_test(test: str, patched: Path, unpatched: Path) -> None:
    """The two tools are like mlir-opt."""
    passes, log = _run_test(test, patched)
    if not passes:
        raise UserError(f"the test does not pass with the patch:\n{test}\n{log}")
    if _run_test(test, unpatched)[0]:
        raise UserError(f"the test passes even without the patch, so it shows nothing:\n{test}")
