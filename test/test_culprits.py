"""Which code a finding is blamed on."""

import json
import re

import pytest
from conftest import INPUTS, on_debians_mlir, plant_sample, read_summary, regression

from loopfuzz.builds.mlir import source_tree
from loopfuzz.cases import case_tool

pytestmark = on_debians_mlir


def culprit_of(name):
    return case_tool.find_culprit(regression(f"{name}.mlir").read_text())


@pytest.mark.parametrize("name, evidence, code", [
    ("canonicalize-asserts-on-negative-dim-index", "stack", "SimplifyDimOfAllocOp"),
    ("canonicalize-makes-inner-basis-an-outer-bound", "rewrite", "DropLinearizeLeadingZero"),
    ("canonicalize-moves-while-value-out-of-its-region", "rewrite", "WhileMoveIfDown"),
    ("canonicalize-takes-minus-one-for-negation", "rewrite", "simplifyAdd"),
    ("peeling-runs-first-iteration-of-empty-loop", "rewrite", "peelForLoopFirstIteration"),
    ("range-folding-multiplies-step-by-any-value", "coverage", "runOnOperation"),
])
def test_the_line_is_in_the_code_that_is_named(name, evidence, code):
    culprit = culprit_of(name)
    assert (culprit.evidence, culprit.name.rpartition("::")[2]) == (evidence, code)
    above = (source_tree() / culprit.file).read_text().splitlines()[:culprit.line]
    assert code in "\n".join(above[-200:])


def test_a_generated_pattern_has_no_path_of_the_build():
    culprit = culprit_of("canonicalize-drops-truncating-index-cast")
    assert (culprit.name, culprit.file) == ("IndexCastOfIndexCast", "ArithCanonicalization.inc")


def test_the_one_wrong_rewrite_is_found_among_right_ones(loopfuzz, tmp_path):
    (tmp_path / "input.mlir").write_text("""
        func.func @f(%a: i64, %b: i32) -> (i32, i64, i32) {
          %zero = arith.constant 0 : i32
          %sum = arith.addi %b, %zero : i32
          %none = arith.subi %b, %b : i32
          %narrow = arith.index_cast %a : i64 to index
          %short = arith.index_cast %narrow : index to i8
          %back = arith.index_cast %short : i8 to index
          %wide = arith.index_cast %back : index to i64
          return %sum, %wide, %none : i32, i64, i32
        }""")
    said = loopfuzz("repro", tmp_path / "input.mlir", "--pipeline=canonicalize", expect=1).stdout
    assert "culprit:   IndexCastOfIndexCast" in said
    assert set(re.findall(r"^    [+-] .* = (\S+)", said, re.MULTILINE)) == {"arith.index_cast"}


def test_a_guess_does_not_vary():
    assert len({culprit_of("range-folding-wraps-unsigned-bounds") for _ in range(3)}) == 1


def test_what_every_variant_runs_is_not_blamed():
    assert culprit_of("canonicalize-ignores-mask-of-transfer-write") is None


def test_each_command_names_it(loopfuzz, tmp_path):
    crash = INPUTS / "crash.mlir"
    culprit = json.loads(loopfuzz("repro", crash, "--json", expect=1).stdout)["culprit"]
    assert culprit["evidence"] == "stack" and culprit["file"].startswith("mlir/lib/")
    assert f"culprit:   {culprit['name']} at" in loopfuzz("reduce", crash).stderr
    (tmp_path / "none").mkdir()
    plant_sample(tmp_path / "campaign", "crash")
    said = loopfuzz("fuzz", "--time=0", "--regressions=none", cwd=tmp_path).stdout
    assert f"culprit: {culprit['name']} at" in said
    assert read_summary(tmp_path / "campaign")["findings"][0]["culprit"] == culprit
