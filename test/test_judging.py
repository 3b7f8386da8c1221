"""`--fail-on-new` exits with 0 only if every pass that was asked for has been judged."""

from xml.etree import ElementTree

import pytest
from conftest import plant_sample, read_summary
from test_tool import ON_A_CASE


@pytest.fixture
def fuzz(loopfuzz, tmp_path):
    """With a seed that lower-affine changes, so that no test waits for luck."""
    (tmp_path / "seeds/any").mkdir(parents=True)
    (tmp_path / "seeds/any/seed.mlir").write_text(
        "// pipeline: builtin.module(lower-affine)\n"
        "func.func @f(%m: memref<i8>, %x: i8) {\naffine.store %x, %m[] : memref<i8>\nreturn\n}\n")
    return lambda *flags, **options: loopfuzz(
        "fuzz", "--jobs=1", "--seed=1", "--corpus=seeds", *flags, cwd=tmp_path, **options)


@pytest.mark.parametrize("script, share", [
    ("exit 0", "unchecked"), ("echo Hello", "unchecked"), ("cat", "unchanged"),
    ("exec mlir-opt --mlir-print-op-generic", "unchanged"),
    (ON_A_CASE + "echo 'error: no' >&2; exit 1", "declined")])
def test_an_idle_tool_is_no_all_clear(fuzz, loopfuzz, fake_opt, tmp_path, script, share):
    said = fuzz("--pass=lower-affine", "--opt", fake_opt(script), "--time=1s", "--fail-on-new",
                "--junit=junit.xml", "--markdown=summary.md", expect=2).stderr
    assert "lower-affine was never judged" in said and f"({share} 100.0%)" in said
    assert "lower-affine" in ElementTree.parse(tmp_path / "junit.xml").find(".//error").text
    assert "never judged" in (tmp_path / "summary.md").read_text()

    assert "never judged" in fuzz("--time=0").stderr
    fuzz("--time=0", "--fail-on-new", expect=2)
    loopfuzz("report", tmp_path / "campaign", "--fail-on-new", expect=2)


def test_each_run_earns_its_own_verdict(fuzz, fake_opt):
    flags = ["--pass=lower-affine", "--fail-on-new", "--time=1s", "--opt"]
    assert not fuzz(*flags, fake_opt('exec mlir-opt "$@"')).stderr
    fuzz("--time=0", "--fail-on-new")
    assert "cse was never" in fuzz("--time=0", "--fail-on-new", "--pass=cse", expect=2).stderr
    fuzz(*flags, fake_opt("exit 0"), expect=2)


def test_a_named_pass_that_the_tool_lacks(fuzz, fake_opt):
    flags = ["--fail-on-new", "--opt", fake_opt('exec mlir-opt "$@"')]
    said = fuzz(*flags, "--pass=lower-affine", "--pass=affine-cfg", "--time=1s", expect=2).stderr
    assert "affine-cfg was never judged: it did not run" in said and "lower-affine" not in said


def test_a_new_finding_outranks_a_gap(fuzz, tmp_path):
    plant_sample(tmp_path / "campaign", "crash")
    said = fuzz("--time=0", "--pass=cse", "--fail-on-new", "--regressions=none", expect=1).stderr
    assert "cse was never judged" in said


def test_output_that_is_only_verified_is_judged(fuzz, tmp_path):
    assert "never judged" not in fuzz("--pass=finalize-memref-to-llvm", "--time=1s").stderr
    counts = read_summary(tmp_path / "campaign")["passes"]["finalize-memref-to-llvm"]
    assert counts["judged"] > counts.get("clean", 0) and counts["unchecked"]


def test_a_campaign_that_never_ran(fuzz):
    assert "nothing has been fuzzed" in fuzz("--time=0", "--fail-on-new", expect=2).stderr
    assert "it did not run" in fuzz("folding", "--time=0.0001s", "--fail-on-new", expect=2).stderr
