"""`loopfuzz compare`, as users call it."""

import json

import pytest

DOUBLE = """func.func @double(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}
"""
SQUARE = DOUBLE.replace("addi", "muli")
SHIFT = DOUBLE.replace("%r = arith.addi %x, %x",
                       "%one = arith.constant 1 : i32\n  %r = arith.shli %x, %one")


@pytest.fixture
def compare(loopfuzz, tmp_path):
    def compare(before, after, *flags, expect=0):
        for name, text in ("before.mlir", before), ("after.mlir", after):
            (tmp_path / name).write_bytes(text.encode())
        return loopfuzz("compare", "before.mlir", "after.mlir", *flags, cwd=tmp_path, expect=expect)
    return compare


@pytest.mark.parametrize("after, kind, code", [
    (SHIFT, "clean", 0), (SQUARE, "miscompile", 1),
    (DOUBLE.replace("arith.addi", "llvm.add"), "unchecked", 0)])
def test_the_verdicts_and_exit_codes_are_those_of_repro(compare, after, kind, code):
    assert f"kind:      {kind}\n" in compare(DOUBLE, after, expect=code).stdout
    assert json.loads(compare(DOUBLE, after, "--json", expect=code).stdout)["kind"] == kind


def test_the_worst_part_speaks(compare):
    split = "// -----\n".join
    verdict = json.loads(compare(split([DOUBLE] * 3), split([SHIFT, SQUARE, DOUBLE]), "--json",
                                 expect=1).stdout)
    assert [part["kind"] for part in verdict["parts"]] == ["clean", "miscompile", "clean"]
    assert "argument 0: i32 = 5" in verdict["detail"]


@pytest.mark.parametrize("saved", [
    "\ufeff" + SQUARE.replace("\n", "\r\n").rstrip(), f"It became:\n```mlir\n{SQUARE}```\nWhy?\n"])
def test_a_file_is_read_however_it_was_saved(loopfuzz, tmp_path, saved):
    (tmp_path / "before.mlir").write_text(DOUBLE)
    loopfuzz("compare", tmp_path / "before.mlir", "-", input=saved, expect=1)


def test_a_pipeline_brings_its_preconditions(compare):
    before, after = (text.replace("@", "private @") for text in (DOUBLE, SQUARE))
    assert "kind:      unchecked" in compare(before, after).stdout
    compare(before, after, "--pipeline", "cse", expect=1)


@pytest.mark.parametrize("after, cause", [
    (SQUARE.replace("%x, %x", "%x, %y"), "'AFTER': line 2"),
    (SQUARE + "// -----\n" + SQUARE, "different numbers of programs"),
    ("// Nothing here.", "after.mlir has no IR")])
def test_bad_input_is_an_error(compare, after, cause):
    assert cause in compare(DOUBLE, after, expect=2).stderr
