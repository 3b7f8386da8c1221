"""The lit suite of a campaign, and what counts as passing in it."""

import os
import re
import shutil
import subprocess

import pytest
from conftest import BIN, INPUTS, ROOT, plant_sample

from loopfuzz.cases.outcome import Outcome
from loopfuzz.regressions import lit_text
from loopfuzz.regressions.known import Regression
from loopfuzz.regressions.writing import render_test

LIT = BIN.parent / "llvm-bin/lit"


@pytest.fixture
def suite(loopfuzz, tmp_path):
    loopfuzz("fuzz", "--time=0", "--out", tmp_path / "campaign")
    return tmp_path / "campaign/tests"


@pytest.mark.parametrize("name", ["a \"b\" 'c' $d [*] é", "\\1\\e %s%t", "new\nline \x1b \udcff"],
                         ids=["quotes", "escapes", "controls"])
def test_the_printed_command_runs_the_tests(loopfuzz, tmp_path, name):
    plant_sample(tmp_path / name, "crash")
    said = loopfuzz("fuzz", "--time=0", "--out", name, cwd=tmp_path).stdout
    command = said.partition("Run their tests: ")[2]
    assert b"Expectedly Failed: 1" in subprocess.check_output(["bash", "-c", command])


def test_a_downloaded_suite_runs_with_any_loopfuzz(run, loopfuzz, tmp_path):
    plant_sample(tmp_path / "campaign", "crash")
    loopfuzz("fuzz", "--time=0", cwd=tmp_path)
    suite = shutil.move(tmp_path / "campaign/tests", tmp_path / "downloaded")
    fixed = Outcome("crash", "cse", case="// pipeline: cse\nmodule {}\n")
    (suite / "on-a-tool.mlir").write_text(render_test(fixed, BIN / "loopfuzz-opt"))
    assert [str(ROOT) in path.read_text() for path in suite.iterdir()] == [False] * 3

    (tmp_path / "loopfuzz").symlink_to(BIN / "loopfuzz")
    command = [os.path.realpath(LIT), suite]
    assert "put loopfuzz on PATH" in run(*command, env={"PATH": ""}, expect=2).stderr
    for variables in {"PATH": str(tmp_path)}, {"LOOPFUZZ_BUILD": str(BIN.parent)}:
        assert "Expectedly Failed: 1" in run(*command, env=variables).stdout


def test_a_test_for_wrong_code_passes_only_if_the_code_was_compared(run, lit, suite):
    bodies = {
        "clean": "%r = arith.addi %x, %zero : i32",
        "undefined": "%s = arith.addi %x, %zero : i32\n%r = arith.divui %s, %zero : i32",
        "unchecked": '%s = arith.addi %x, %zero : i32\n%r = "toy.mix"(%s) : (i32) -> i32'}
    wrong_code = "// SIGNATURES: 2\n//\n// canonicalize must keep what this input computes.\n"
    headers = {
        "open": "\n// OPEN: miscompile: canonicalize: wrong values\n// SIGNATURES: 2\n",
        "closed": "\n" + wrong_code, "expected": " --expect {}\n" + wrong_code,
        "crash": "\n// canonicalize must transform this input or decline it, and not crash.\n"}
    for kind, body in bodies.items():
        for state, header in headers.items():
            (suite / f"{state}-{kind}.mlir").write_text(
                f"// RUN: loopfuzz repro %s{header.format(kind)}// pipeline: canonicalize\n"
                f"func.func @f(%x: i32) -> i32 {{\n%zero = arith.constant 0 : i32\n{body}\n"
                "return %r : i32\n}\n")
    assert lit(suite) == {
        **{path.name: "PASS" for path in suite.glob("*.mlir")}, "open-clean.mlir": "XPASS",
        **{f"{state}-{kind}.mlir": "FAIL"
           for state in ("open", "closed") for kind in ("undefined", "unchecked")}}
    said = run(LIT, "-v", suite / "open-unchecked.mlir", expect=1).stdout
    assert "but the verdict is 'unchecked'" in said and "is fixed" not in said


def test_a_symbols_name_never_becomes_a_directive(loopfuzz, lit, suite):
    lines = ["CAUSE: x", "RUN: false", "OPEN: y", "SIGNATURES: 1", "XFAIL: *", "END.", "// -----"]
    name = "".join(f"{end}{line}" for end, line in zip(
        ["\\0A", "\\0D", "\\0C", "\\C2\\85", "\\E2\\80\\A8", "\\0A", "\\0A"], lines)) + "\\0A\\1B"
    text = (INPUTS / "miscompile.mlir").read_text().replace("@find_last", f'@"{name}"')
    test, runner = suite / "named.mlir", suite.parent / "runner.mlir"
    loopfuzz("reduce", "-", "-o", test, input=text)
    loopfuzz("repro", "-", "--emit-runner", runner, input=text, expect=1)
    directive = re.compile(r"\b(CAUSE|RUN|OPEN|SIGNATURES|XFAIL):|END\.$|// -----|\x1b", re.M)
    assert "CAUSE" in test.read_text() and "CAUSE" in runner.read_text()
    assert directive.findall(test.read_text()) == ["RUN", "OPEN", "SIGNATURES"]
    assert not directive.search(runner.read_text())
    assert not Regression.read(test).causes and lit(suite) == {"named.mlir": "XFAIL"}


def test_a_signature_stays_on_its_line():
    assert lit_text.as_prose("a\n// b\r// c\x1b").isprintable()


def test_a_tool_that_no_run_line_can_name_is_refused(loopfuzz, fake_opt):
    tool = fake_opt("exit 0", "opt\nRUN: false")
    assert "could not name" in loopfuzz("reduce", "-", "--opt", tool, expect=2).stderr
