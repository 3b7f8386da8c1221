"""`--patch` in `repro`, `fuzz` and `reduce`. The tests share two patches, and so two builds."""

import fcntl
import json
import os
import re
from pathlib import Path

import pytest
from conftest import INPUTS, on_debians_mlir, read_summary
from gating import FOLDING, NEGATIVE_FACTOR, PASS
from patching import diff

from loopfuzz.campaign.samples import write_sample
from loopfuzz.patches.cached_builds import remove_oldest

pytestmark = on_debians_mlir

FIX = diff(FOLDING, "isa<arith::AddIOp, arith::MulIOp>", "isa<arith::AddIOp>")
FAULT = diff(FOLDING, "op.setStep(stepFold->getResult(0));", "(void)stepFold;")
POSITIVE_FACTOR = NEGATIVE_FACTOR.replace("-3", "3")


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def loopfuzz(loopfuzz, cache, tmp_path, monkeypatch):
    monkeypatch.setenv("LOOPFUZZ_CACHE", str(cache))
    for name, text in {"fix.patch": FIX, "fault.patch": FAULT, "old.mlir": NEGATIVE_FACTOR,
                       "new.mlir": POSITIVE_FACTOR}.items():
        (tmp_path / name).write_text(text)
    return lambda *arguments, **options: loopfuzz(*arguments, cwd=tmp_path, **options)


def test_a_patch_is_built_once_and_its_tool_is_kept(run, loopfuzz, tmp_path):
    loopfuzz("repro", "old.mlir", expect=1)
    first = loopfuzz("repro", "old.mlir", "--patch=fix.patch", "--json")
    assert json.loads(first.stdout)["kind"] == "clean"
    again = loopfuzz("repro", "old.mlir", "--patch=-", input=f"Subject: a fix\n\n{FIX}").stderr
    [tool] = {Path(re.search("patched: +(.*)", said)[1]) for said in (first.stderr, again)}
    assert "Rebuilding" not in again
    assert "muli %arg1" in run(tool, "old.mlir", f"--{PASS}", cwd=tmp_path).stdout
    assert not list(tmp_path.glob("*.profraw"))


def test_an_upstream_test_checks_the_fixed_output(loopfuzz, tmp_path):
    said = loopfuzz("reduce", "old.mlir", "--upstream", "--patch=fix.patch", "-o", "t.mlir")
    assert "passes with the patch, and fails without it" in said.stderr
    assert "With a fix, the pass leaves the input as it is" in said.stdout
    checks = re.findall("// CHECK.*", (tmp_path / "t.mlir").read_text())
    assert any("arith.muli %[[" in line for line in checks)
    assert not any(re.search(r"%\w", line) for line in checks)
    assert "not shown to fix" in loopfuzz("reduce", INPUTS / "miscompile.mlir", "--upstream",
                                          "--patch=fix.patch", expect=2).stderr


def test_a_campaign_tells_the_fault_of_a_patch_from_the_known_one(loopfuzz, lit, tmp_path):
    """The regression is given the signature of the patch's fault, as if the two looked alike."""
    signature = json.loads(loopfuzz("repro", "new.mlir", "--patch=fault.patch", "--json",
                                    expect=1).stdout)["signature"]
    (tmp_path / "known").mkdir()
    (tmp_path / "known/old.mlir").write_text(
        f"// OPEN: {signature}\n// SIGNATURES: 2\n// CAUSE: a negative step\n{NEGATIVE_FACTOR}")
    write_sample(tmp_path / "campaign/samples", POSITIVE_FACTOR, "miscompile", "new", 1)
    flags = ["--patch=fault.patch", "--regressions=known"]
    said = loopfuzz("fuzz", f"--pass={PASS}", "--time=0.1s", "--jobs=1", "--empty-corpus",
                    "--fail-on-new", *flags, expect=1).stdout
    summary = read_summary(tmp_path / "campaign")
    [finding] = [f for f in summary["findings"] if f["signature"] == signature]
    assert not finding["known"] and "may be related to known/old.mlir" in said

    test = f"campaign/{finding['test']}"
    said = loopfuzz("repro", test, *flags, expect=1).stdout
    assert "may be related" in said and "a negative step" not in said
    assert list(lit(tmp_path / test).values()) == ["XFAIL"]
    assert (tmp_path / "campaign" / summary["patch"]).read_text() == FAULT
    assert "left out" in loopfuzz("promote", test, "--regressions=known").stdout
    for other in [], ["--patch=fix.patch"]:
        assert "a campaign on the patch" in loopfuzz("fuzz", "--time=0", *other, expect=2).stderr


@pytest.mark.parametrize("arguments, cause", [
    (["repro", "old.mlir", "--patch=missing"], "cannot read missing"),
    (["repro", "-", "--patch=-"], "cannot both be standard input"),
    (["repro", "old.mlir", "--patch=fix.patch", "--all-versions"], "do not go with --patch"),
    (["reduce", "old.mlir", "--patch=fix.patch"], "goes with --upstream"),
    (["reduce", "old.mlir", "--patch=fix.patch", "--upstream", "-o", "fix.patch"], "is the input"),
    (["fuzz", "--patch=-"], "changes no code")])
def test_bad_uses(loopfuzz, tmp_path, arguments, cause):
    comment = diff(FOLDING, "// Fold until", "// Go on until")
    assert cause in loopfuzz(*arguments, input=comment, expect=2).stderr
    assert not (tmp_path / "campaign").exists()


def test_the_oldest_builds_go_unless_they_are_in_use(tmp_path):
    folders = [tmp_path / name for name in ("mine", *(f"{age:016x}" for age in range(7)))]
    for time, folder in enumerate(folders):
        folder.mkdir()
        (folder / ".lock").touch()
        os.utime(folder, (time, time))
    with (folders[2] / ".lock").open() as in_use:
        fcntl.flock(in_use, fcntl.LOCK_SH)
        remove_oldest(tmp_path)
    assert set(tmp_path.iterdir()) == {folders[0], folders[2], *folders[-4:]}
