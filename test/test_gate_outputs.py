"""What the gate says when two tools write different IR, and neither fails."""

from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import on_debians_mlir, with_source
from gating import FOLDING_TEST, PASS, kinds

from loopfuzz.cases import case_tool
from loopfuzz.gate.build_pair import Reach, Step
from loopfuzz.gate.sample import PassCount
from loopfuzz.gate.uncompared import find_suspect_groups

pytest_plugins = ["gating"]

STOCK = 'exec mlir-opt "$@"'
LOWERING = "finalize-memref-to-llvm"


def instead(action, condition="true"):
    """A tool that does `action` in place of the pass, if `condition` holds of the IR."""
    return f"""ir=$(cat)
if [[ $* == *pipeline*{PASS}* && -n $ir ]] && {condition}; then {action}; fi
exec mlir-opt "$@" <<<"$ir" """


SKIP = 'exec mlir-opt --allow-unregistered-dialect <<<"$ir"'


@pytest.fixture
def compare(gate, fake_opt, tmp_path):
    (tmp_path / "no tests").mkdir()

    def run(changed, *flags, base=STOCK, name=PASS, **options):
        return gate("--opt", fake_opt(changed, "changed"), "--base-opt", fake_opt(base, "base"),
                    "--pass", name, "--lit-tests", tmp_path / "no tests", *flags, **options)
    return run


@pytest.mark.parametrize("tool", [
    instead("echo 'error: not today' >&2; exit 1"),
    f'[[ $* == *{PASS}* ]] && echo "\'x\' does not refer to a registered pass" >&2 && exit 1\n'
    + STOCK,
], ids=["fails", "gone"])
def test_a_pass_that_is_switched_off_fails_the_gate(compare, tmp_path, tool):
    result = compare(tool, "--junit", tmp_path / "j.xml", "--markdown", tmp_path / "s.md",
                     expect=1)
    [loss] = result["lost"]
    assert (loss["pass"], loss["after"]) == (PASS, 0) and loss["before"] >= 16
    assert not result["new"] + result["fixed"]
    [failure] = ElementTree.parse(tmp_path / "j.xml").findall(".//failure")
    assert failure.get("type") == "lost" and loss["case"] in (tmp_path / "s.md").read_text()


@on_debians_mlir
def test_an_intended_loss_passes_and_fixes_nothing(compare):
    result = compare(instead(SKIP), "--allow-loss", PASS)
    assert [(loss["after"], loss["fails"]) for loss in result["lost"]] == [(0, False)]
    assert not result["fixed"] and "stopped working" in result["notes"][0]
    assert "no pass 'cze'" in compare(STOCK, "--allow-loss", "cze", expect=2)


def test_a_pass_that_rarely_acts_gets_more_cases(compare):
    rarely = instead('echo "$ir"; exit', "(($(cksum <<<$ir | cut -c3) > 2))")
    [loss] = compare(instead('echo "$ir"; exit'), base=rarely, expect=1)["lost"]
    assert loss["before"] >= 16 and loss["after"] == 0


@with_source
def test_a_tool_that_breaks_a_lit_test_fails(gate, fake_opt):
    flags = "--pass", PASS, "--base-opt", fake_opt(STOCK, "base")
    # Only lit gives it a file's name.
    result = gate("--opt", fake_opt(f"[[ $* == *.mlir* ]] && exit 1\n{STOCK}"), *flags, expect=1)
    assert kinds(result["new"]) == [("failed-test", PASS)] and not result["lost"]
    assert result["new"][0]["test"].endswith(FOLDING_TEST)


def test_different_output_that_is_not_compared_does_not_pass(compare, known, tmp_path):
    (known / "count.mlir").write_text(f"""// pipeline: builtin.module({LOWERING})
func.func @count(%total: memref<i32>, %more: i32) {{
  %old = memref.atomic_rmw addi %more, %total[] : (i32, memref<i32>) -> i32
  return
}}""")
    subtracting = 'set -o pipefail; mlir-opt "$@" | sed "s/atomicrmw add/atomicrmw sub/"'
    said = compare(subtracting, "--junit", tmp_path / "j.xml", name=LOWERING, expect=2)
    [case] = (tmp_path / "out put/uncompared").iterdir()
    assert "could not be compared" in said and str(case) in said
    assert "atomic_rmw addi" in Path(case).read_text()
    assert ElementTree.parse(tmp_path / "j.xml").find(".//failure").get("type") == "untested"


def test_output_that_varies_anyway_is_no_difference(compare, tmp_path):
    count = tmp_path / "count"
    varying = f"""set -o pipefail; echo >>{count}
mlir-opt "$@" | sed "s/^module {{/module attributes {{x.run = $(($(wc -l <{count}) % 5))}} {{/" """
    result = compare(varying, base=varying, name=LOWERING)
    assert any("could not be compared" in note for note in result["notes"])


COMPARED = Step("p", "compared", True, "clean", "clean", "", "", Reach.CHANGED_LINE, ("f:1",), "ir")
BY_CHANCE = replace(COMPARED, effect="uncompared", after="unchecked", detail="out of fuel")
[WITH_FENCE] = case_tool.run_tool(["check", "--pipeline=cse", "-"], stdin=(
    "func.func @f() {\n  llvm.fence acquire\n  %0 = arith.constant 0 : i8\n  return\n}"))
UNKNOWN_OP = replace(BY_CHANCE, unknown_name=WITH_FENCE["unknown_name"])


@pytest.mark.parametrize("steps, is_refused", [
    ([COMPARED] * 20 + [BY_CHANCE] * 4, False),
    ([COMPARED, replace(BY_CHANCE, lines=("f:2",))], False),
    ([COMPARED] * 20 + [replace(BY_CHANCE, lines=("f:2",))] * 3, True),
    ([COMPARED] * 20 + [replace(BY_CHANCE, lines=(), pass_name="q")] * 3, True),
    ([COMPARED] + [BY_CHANCE] * 20, True),
    ([BY_CHANCE], True),
    ([replace(BY_CHANCE, after="undefined")] * 5, False),
    ([replace(UNKNOWN_OP, before="crash")] * 5, False),
    ([COMPARED] * 20 + [UNKNOWN_OP], True),
    ([COMPARED] * 20 + [replace(UNKNOWN_OP, case="llvm.fence")], False),
    ([COMPARED, replace(UNKNOWN_OP, before="unchecked")], False),
    ([COMPARED, replace(UNKNOWN_OP, before="unchecked", lines=("f:2",))], True),
])
def test_which_uncompared_cases_refuse_a_change(steps, is_refused):
    assert any(find_suspect_groups(steps)) == is_refused


@pytest.mark.parametrize("kept, lost, is_enough", [
    (7, 0, False), (8, 0, True), (0, 8, False), (0, 16, True), (45, 55, False), (150, 150, True)])
def test_a_count_near_one_half_needs_more_cases(kept, lost, is_enough):
    steps = [COMPARED] * kept + [replace(COMPARED, effect="lost")] * lost
    assert PassCount(steps).is_enough(least=8) == is_enough
