import json
import random
import re
import signal
import subprocess

import pytest
from conftest import BIN, INPUTS, MLIR, ROOT, on_debians_mlir, regression, with_source


@pytest.fixture
def suite(tmp_path):
    """A folder in which lit runs regressions."""
    folder = tmp_path / "suite"
    folder.mkdir()
    (folder / "lit.cfg.py").write_text(
        f"import sys\nsys.path.insert(0, {str(ROOT / 'python')!r})\n"
        "from loopfuzz.lit_suite import configure\nconfigure(config, 'suite')\n")
    return folder


def pad(case, seed, count):
    """Buries the case's function among others, and its ops among a chain of others."""
    choose = random.Random(seed)
    chain = ["%p0 = arith.constant 3 : i32"] + [
        f"%p{n} = arith.{choose.choice(['addi', 'xori', 'muli'])} "
        f"%p{n - 1}, %p{choose.randrange(n)} : i32" for n in range(1, count)]
    body = "\n".join(chain)
    header, signature, rest = case.split("\n", 2)
    other = f"func.func @other() -> i32 {{\n{body}\nreturn %p{count - 1} : i32\n}}"
    return "\n".join([header, other, signature, body, rest])


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", ["crash", "miscompile", "invalid-ir"])
def test_padding_changes_neither_signature_nor_size(run, kind, seed):
    case = (INPUTS / f"{kind}.mlir").read_text()
    plain, padded = (json.loads(run("loopfuzz-case", "reduce", "-", input=text).stdout)
                     for text in (case, pad(case, seed, 100)))
    assert padded["signature"] == plain["signature"]
    assert padded["ops"] <= 5 and padded["input_defined"]
    assert "cse" not in padded["pipeline"]
    again = json.loads(run("loopfuzz-case", "reduce", "-", input=padded["case"]).stdout)
    assert again["signature"] == plain["signature"]


@pytest.mark.parametrize("seed", range(3))
def test_each_reduction_keeps_generated_cases_valid(run, loopfuzz, fake_opt, tmp_path, seed):
    loopfuzz("generate", "--count", 1, "--seed", seed, "--out", tmp_path, "--pass", "canonicalize")
    [case] = tmp_path.glob("*.mlir")
    ops = re.findall(r"\b(?:affine|scf|memref)\.(?!yield)\w+", case.read_text())
    script = fake_opt(f'grep -q "{ops[len(ops) // 2]}" "$1"')
    reduced = loopfuzz("reduce", case, "--test", script).stdout
    run(BIN.parent / "llvm-bin" / "mlir-opt", input=reduced)
    assert ops[len(ops) // 2] in reduced
    assert len(reduced.split("{-#")[0].strip().splitlines()) <= 16


def test_a_script_also_finds_the_case_by_its_name(loopfuzz, fake_opt, tmp_path):
    plain = tmp_path / "plain.mlir"
    plain.write_text((INPUTS / "clean.mlir").read_text().split("\n", 1)[1])
    reduced = loopfuzz("reduce", plain, "--test", fake_opt("grep -q muli plain.mlir")).stdout
    assert "muli" in reduced and "affine" not in reduced
    assert "does not exit with 0" in loopfuzz(
        "reduce", plain, "--test", fake_opt("exit 1"), expect=2).stderr


@with_source
def test_lit_tells_open_from_fixed_from_broken(run, loopfuzz, lit, suite):
    for kind in "crash", "miscompile", "invalid-ir":
        loopfuzz("reduce", INPUTS / f"{kind}.mlir", "-o", suite / f"{kind}.mlir")
    test = (suite / "crash.mlir").read_text()
    fixed = test.replace("int-range-optimizations", "cse")
    variants = {
        "fixed": fixed,
        "closed": re.sub("// OPEN:.*\n", "", fixed),
        "unparsable": test.replace("affine.apply ", "affine.try "),
        "other-fault": test.replace("// OPEN: crash:", "// OPEN: crash: another"),
        "second-signature": test.replace("// OPEN:", "// OPEN: crash: another\n// OPEN:")}
    for name, text in variants.items():
        (suite / f"{name}.mlir").write_text(text)
    assert lit(suite) == {
        "crash.mlir": "XFAIL", "miscompile.mlir": "XFAIL", "invalid-ir.mlir": "XFAIL",
        "fixed.mlir": "XPASS", "closed.mlir": "PASS", "unparsable.mlir": "FAIL",
        "other-fault.mlir": "FAIL", "second-signature.mlir": "XFAIL"}
    run(BIN.parent / "llvm-bin" / "lit", suite / "crash.mlir", suite / "closed.mlir")
    said = run(BIN.parent / "llvm-bin" / "lit", "-v", suite / "fixed.mlir", expect=1).stdout
    assert "remove the test's OPEN lines" in said


@pytest.mark.parametrize("flags", [[], ["--upstream"]])
def test_a_report_adds_no_directive(loopfuzz, lit, suite, tmp_path, flags):
    canary = tmp_path / "canary"
    report = (INPUTS / "miscompile.mlir").read_text().replace(
        "@find_last", f'@"RUN: touch {canary} XFAIL: * CHECK: no"')
    loopfuzz("reduce", "-", "-o", suite / "t.mlir", *flags,
             input=f"{report}// RUN: touch {canary}\n")
    text = (suite / "t.mlir").read_text()
    assert text.count("RUN:") == 1 and "XFAIL:" not in text and "CHECK:" not in text
    assert lit(suite) == {"t.mlir": "FAIL" if flags else "XFAIL"}
    assert not canary.exists()


@pytest.mark.parametrize("kind, guilty", [
    ("miscompile", "affine-loop-unroll"), ("invalid-ir", "expand-realloc")])
def test_an_upstream_test_fails_until_the_fault_is_fixed(loopfuzz, lit, suite, kind, guilty):
    issue = loopfuzz("reduce", INPUTS / f"{kind}.mlir", "--upstream", "-o", suite / "t.mlir").stdout
    assert MLIR.version in issue and guilty in issue
    assert ("main was not tried" in issue) != MLIR.is_main
    test = (suite / "t.mlir").read_text()
    assert "loopfuzz" not in test
    (suite / "fixed.mlir").write_text(re.sub(guilty + r"(\{.*?\})?", "strip-debuginfo", test))
    assert lit(suite) == {"t.mlir": "FAIL", "fixed.mlir": "PASS"}


@with_source
def test_an_upstream_test_asks_for_assertions_where_it_needs_them(loopfuzz):
    only_asserts = regression("unroll-up-to-factor-asserts-on-empty-loop.mlir")
    result = loopfuzz("reduce", only_asserts, "--upstream")
    assert "// REQUIRES: asserts" in result.stdout and "LLVM_ENABLE_ASSERTIONS" in result.stderr


def test_the_input_is_never_overwritten(loopfuzz, tmp_path):
    case, link = tmp_path / "case.mlir", tmp_path / "link.mlir"
    text = (INPUTS / "crash.mlir").read_text()
    case.write_text(text)
    link.symlink_to(case)
    assert "never overwritten" in loopfuzz("reduce", case, "-o", link, expect=2).stderr
    assert case.read_text() == text


def test_only_an_untouched_issue_text_is_replaced(loopfuzz, tmp_path):
    test, issue = tmp_path / "t.mlir", tmp_path / "t.issue.md"
    command = ["reduce", INPUTS / "crash.mlir", "--upstream", "-o", test]
    loopfuzz(*command)
    written = issue.read_bytes()
    test.write_text("named, and so replaced")
    loopfuzz(*command)
    assert "RUN" in test.read_text() and issue.read_bytes() == written
    for theirs in b"My notes\xff", b"", written.replace(b"## What", b"I saw it.\n## What"):
        issue.write_bytes(theirs)
        assert str(issue) in loopfuzz(*command, expect=2).stderr
        assert issue.read_bytes() == theirs


def test_a_tool_may_print_any_bytes(loopfuzz, fake_opt):
    tool = fake_opt(r"""[[ $1 == --version ]] || printf '\xff\n' >&2; ir=$(cat)
        [[ $ir == *muli* && $* == *pipeline* ]] && kill -SEGV $$; mlir-opt "$@" <<<$ir""")
    said = loopfuzz("reduce", INPUTS / "clean.mlir", "--opt", tool, "--upstream")
    assert "arith.muli" in said.stdout and "crashes" in said.stderr


@on_debians_mlir
def test_a_crash_that_only_stock_shows_is_reduced(loopfuzz, lit, suite):
    case = """func.func @detached(%n: index, %x: f32) {
                cf.br ^done
              ^orphan:
                %rows = memref.alloc(%n) : memref<?xf32>
                memref.store %x, %rows[%n] : memref<?xf32>
                cf.br ^done
              ^done:
                return
              }"""
    said = loopfuzz("reduce", "-", "--pipeline=buffer-loop-hoisting", "-o", suite / "t.mlir",
                    input=case).stderr
    assert "outside the instrumented set" in said
    assert "memref.store" not in (suite / "t.mlir").read_text()
    assert lit(suite) == {"t.mlir": "XFAIL"}


def test_a_non_finding_is_not_reduced(loopfuzz):
    assert "'clean'" in loopfuzz("reduce", INPUTS / "clean.mlir", expect=2).stderr


def test_ctrl_c_keeps_the_best_so_far(fake_opt, tmp_path):
    test = tmp_path / "best.mlir"
    script = fake_opt('sleep 0.2; grep -q muli "$1"')
    # A shell's background jobs ignore the signal, and so would their children.
    with subprocess.Popen(["env", "--default-signal=INT", BIN / "loopfuzz", "reduce",
                           INPUTS / "clean.mlir", "--test", script, "-o", test],
                          stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if line.startswith("Reducing"))
        process.send_signal(signal.SIGINT)
        assert "Interrupted" in process.stderr.read()
    assert process.returncode == 0 and "arith.muli" in test.read_text()


@on_debians_mlir
def test_a_test_loads_the_dialects_that_its_fault_needs(run, tmp_path):
    test = tmp_path / "test.mlir"
    run("loopfuzz", "reduce", regression("canonicalize-asserts-on-negative-dim-index.mlir"),
        "-o", test)
    assert "gpu.alloc" not in test.read_text()
    alone = subprocess.run([BIN / "loopfuzz-opt", "--run-reproducer", test], capture_output=True,
                           text=True, env={"LLVM_DISABLE_SYMBOLIZATION": "1"})
    assert "invalid index for shaped type" in alone.stderr
