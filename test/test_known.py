"""A finding of another tool is known only if its case fails on the built-in MLIR too."""

import json
import re

import pytest
from conftest import read_summary

from loopfuzz.campaign.samples import write_sample
from loopfuzz.cases import case_tool
from loopfuzz.cases.case_tool import Build

OLD = """// pipeline: builtin.module(func.func(affine-loop-unroll))
func.func @main(%start: index) -> index {
  %last = affine.for %i = 0 to 4 iter_args(%previous = %start) -> index {
    %unused = arith.addi %i, %i : index
    affine.yield %i : index
  }
  return %last : index
}
"""
# The built-in passes get this one right.
NEW = """// pipeline: builtin.module(func.func(affine-loop-unroll))
func.func @main(%x: i1) -> i1 {
  %same = arith.ori %x, %x : i1
  return %same : i1
}
"""


@pytest.fixture
def tool(fake_opt):
    """Has the built-in fault, and one more in the same pass."""
    return fake_opt('[[ $* == *loop-unroll* ]] || exec mlir-opt "$@"\n'
                    'set -o pipefail; mlir-opt "$@" | sed s/arith.ori/arith.xori/')


@pytest.fixture
def loopfuzz(loopfuzz, tool, tmp_path):
    """With one regression, of the built-in fault, that has the signatures of both."""
    lines = {f"// OPEN: {case_tool.reduce(case, build).signature}\n"
             for case, build in [(OLD, Build()), (NEW, Build(tool=tool))]}
    (tmp_path / "known").mkdir()
    (tmp_path / "known/old.mlir").write_text(
        f"// RUN: loopfuzz repro %s\n{''.join(lines)}// SIGNATURES: 2\n// CAUSE: the yield\n{OLD}")
    return lambda *arguments, **options: loopfuzz(*arguments, "--regressions=known", cwd=tmp_path,
                                                  **options)


def test_a_cause_is_stated_only_with_evidence(loopfuzz, tool, tmp_path):
    def repro(case):
        return loopfuzz("repro", "-", "--opt", tool, input=case, expect=1).stdout

    assert "cause:     the yield" in repro(OLD)
    assert "may be related to known/old.mlir" in (said := repro(NEW)) and "the yield" not in said
    # Where the built-in MLIR cannot show the fault, it is no witness.
    test = tmp_path / "known/old.mlir"
    test.write_text(f"// ON 1: hidden\n{test.read_text()}")
    assert "known as:" in repro(NEW)


def test_a_campaign_fails_until_the_fault_of_the_tool_is_promoted(loopfuzz, tool, tmp_path):
    campaign, fuzz = tmp_path / "campaign", ["fuzz", "--time=0", "--fail-on-new"]
    write_sample(campaign / "samples", OLD, "miscompile", "old", 1)
    said = loopfuzz(*fuzz, "--opt", tool).stdout
    assert re.search(r"by pass:\n +1 affine-loop-unroll\n", said)
    write_sample(campaign / "samples", NEW, "miscompile", "new", 2)
    assert "may be related" in loopfuzz(*fuzz, expect=1).stdout

    # As release 0.2.0 stored it.
    summary = read_summary(campaign)
    del summary["seeds"], summary["patch"]
    for finding in summary["findings"]:
        assert finding.pop("fails_on_built_in") == finding["known"] and "introduced" not in finding
        finding.pop("culprit", None)
    (campaign / "summary.json").write_text(json.dumps(summary))
    loopfuzz("report", campaign, "--fail-on-new", expect=1)
    page = (campaign / "report.html").read_text()
    assert 'may be related to <a href="../known/old.mlir">' in page

    [new] = [finding for finding in summary["findings"] if not finding["known"]]
    assert "without --same-as" in loopfuzz("promote", campaign / new["test"],
                                           "--same-as=known/old.mlir", expect=2).stderr
    loopfuzz("promote", campaign / new["test"], "--name=of-the-tool")
    loopfuzz(*fuzz)
