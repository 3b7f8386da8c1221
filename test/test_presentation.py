"""How findings are shown: the culprit, the diff, a campaign's last lines, and CHECK lines."""

from dataclasses import replace

import pytest
from conftest import BIN, INPUTS, read_summary, regression

from loopfuzz.campaign.folder import Campaign
from loopfuzz.cases import case_tool
from loopfuzz.cases.outcome import Outcome
from loopfuzz.output.check_lines import expect_ir
from loopfuzz.output.ir_diff import describe_change
from loopfuzz.output.upstream import prepare_submission

PUBLIC = {"name": "Fold<scf::ForOp>", "file": "mlir/lib/Fold.cpp", "line": 7,
          "evidence": "rewrite", "explanation": "It was right before <b>this</b> rewrite."}


@pytest.fixture(scope="module")
def finding():
    return case_tool.reduce((INPUTS / "miscompile.mlir").read_text())


def blame(finding, **fields):
    return Outcome.from_json({**vars(finding), "pass": finding.pass_name,
                              "culprit": {**PUBLIC, "before": "", "after": "", **fields}})


def test_the_diff_is_of_the_one_rewrite_and_else_of_the_pass(finding):
    assert describe_change(blame(finding, before="a\nb", after="a\nc")).endswith(
        "after the rewrite by Fold<scf::ForOp>\n    @@ -1,2 +1,2 @@\n     a\n    -b\n    +c")
    assert "+++ after affine-loop-unroll" in describe_change(blame(finding))
    long = describe_change(blame(finding, before="a\n" * 500, after="b\n" * 500))
    assert long.endswith("more lines)") and long.count("\n") < 100


def test_the_diff_leaves_out_the_spelling_of_the_input(loopfuzz):
    said = loopfuzz("repro", regression("unroll-yields-index-of-first-copy.mlir"), expect=1).stdout
    diff = said.partition("\ndiff:\n")[2]
    assert "    -    %0 = affine.for" in diff and "//" not in diff


def test_a_guess_is_called_one(finding):
    guess = blame(finding, evidence="coverage", file=None, line=None)
    assert str(guess.culprit) == "probably Fold<scf::ForOp>"
    assert "Probably in ` Fold<scf::ForOp> `.\n" in prepare_submission(guess, None)[1]


def test_the_issue_has_the_culprit_and_both_outputs(finding):
    _, issue = prepare_submission(blame(finding), None)
    assert "mlir/lib/Fold.cpp:7" in issue and r"\<b\>this" in issue
    assert "Save this as `input.mlir`" in issue and "Save it as `program.mlir`" in issue
    assert "Why the input is defined" in issue and issue.count("\nresult 0: ") == 2


def test_a_campaign_ends_with_the_most_serious_new_finding_first(loopfuzz, finding, tmp_path):
    (tmp_path / "known").mkdir()
    (tmp_path / "known/a #1.mlir").write_text(
        "// OPEN: crash: old\n// OPEN: crash: older\n// SIGNATURES: 2\n// CAUSE: a <null> op\n")
    campaign = Campaign(tmp_path / "campaign", tmp_path / "known")
    for name in "old", "older", "fresh":
        campaign.add(replace(finding, kind="crash", pass_name="a-pass",
                             signature=f"crash: {name}"), 1)
    campaign.add(finding, 1)
    campaign.find(finding.signature)["culprit"] = PUBLIC
    campaign.save()
    del campaign
    said = loopfuzz("fuzz", "--pass=cse", "--time=0.1s", "--jobs=1", "--seed=77", "--empty-corpus",
                    "--regressions=known", cwd=tmp_path).stdout
    order = [said.index(part) for part in (
        finding.signature, "culprit: Fold<scf::ForOp> at mlir/lib/Fold.cpp:7", "crash: fresh",
        "    2 a-pass\n")]
    assert order == sorted(order) and "crash: old" not in said
    stored = {f["signature"]: f for f in read_summary(tmp_path / "campaign")["findings"]}
    assert stored[finding.signature]["culprit"] == PUBLIC
    assert "culprit" in stored["crash: fresh"] and "culprit" not in stored["crash: old"]

    loopfuzz("report", "campaign", "--regressions=known", cwd=tmp_path)
    page = (tmp_path / "campaign/report.html").read_text()
    order = [page.index(part) for part in (
        "seed 77", "Fold&lt;scf::ForOp&gt; at mlir/lib/Fold.cpp:7", "&lt;b&gt;this", "fresh",
        'href="../known/a%20%231.mlir"', "a &lt;null&gt; op")]
    assert order == sorted(order)


def test_a_fix_that_refuses_the_input_is_checked_by_its_error(finding, fake_opt):
    refusing = fake_opt("""ir=$(cat $([[ $1 == *.mlir ]] && echo "$1"))
        [[ $ir == *func* && $* == *pipeline* ]] || exec mlir-opt "$@" <<<$ir
        echo "<stdin>:2:3: error: cannot unroll [[this]]" >&2; exit 1""")
    test, issue = prepare_submission(finding, None, case_tool.Build(tool=refusing))
    assert "// RUN: not mlir-opt" in test and "// CHECK: error: cannot unroll\n" in test
    assert "the pass refuses the input" in issue


TRICKY = """func.func @tricky(%n: index, %flag: i1, %m: memref<?xindex>, %k0: index,
    %k1: i1) -> index
    attributes {note = "%0 [[x]] CHECK: {{"} {
  %minus = arith.constant -1 : index
  %rows = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %pair:2 = affine.delinearize_index %n into (2, 3) : index, index
  scf.for %i = %minus to %n step %n { %x = arith.addi %i, %pair#1 : index }
  scf.for %i = %minus to %n step %n { %x = arith.muli %i, %pair#0 : index }
  cf.cond_br %flag, ^one(%n : index), ^two
^one(%k: index):
  memref.store %minus, %m[%k] : memref<?xindex>
  return %k : index
^two:
  return %minus : index
}"""


@pytest.mark.parametrize("old, new, status", [
    ("%arg", "%other", 0), ("%c-1", "%renamed", 0), ("addi %arg5", "addi %arg0", 1),
    ("return %c-1", "return %arg0", 1), ("%0#1", "%0#0", 1), ("[3, 4]", "[3, 5]", 1)])
def test_check_lines_follow_the_values_and_not_their_names(run, tmp_path, old, new, status):
    printed = case_tool.normalize([TRICKY])[TRICKY]
    assert old in printed
    (tmp_path / "checks").write_text(expect_ir(printed))
    run(BIN.parent / "llvm-bin/FileCheck", tmp_path / "checks", input=printed.replace(old, new),
        expect=status)
