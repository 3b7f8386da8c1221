"""One verdict for many passes, parts and blocks: it is the worst, and leaves nothing out."""

import json
import os
import shutil

import pytest
from conftest import BIN, INPUTS, on_debians_mlir, with_source

SUM = """func.func @sum(%a: i32, %b: i32) -> i32 {
  %first = arith.subi %a, %b : i32
  %second = arith.subi %a, %b : i32
  %total = arith.addi %first, %second : i32
  return %total : i32
}
"""
# What cse makes of it.
PRINTED = """module @pasted {
  func.func @sum(%p: i32, %q: i32) -> i32 {  // one subi is left
    %d = "arith.subi"(%p, %q) : (i32, i32) -> i32
    %r = arith.addi %d, %d : i32
    return %r : i32
  }
}
"""
UNREADABLE = SUM.replace("arith.addi", "ours.add")
UNDEFINED = SUM.replace("arith.addi %first, %second", "arith.divsi %a, %zero").replace(
    "%total =", "%zero = arith.subi %first, %second : i32\n  %total =")
CRASH = (INPUTS / "crash.mlir").read_text().split("\n", 1)[1]


def report(*blocks, command="mlir-opt --cse", words="Also"):
    return f"`{command}`\n" + f"{words}:\n".join(f"```mlir\n{block}```\n" for block in blocks)


@pytest.fixture
def repro(loopfuzz):
    def repro(text, *flags, expect=0):
        result = loopfuzz("repro", "-", "--json", *flags, input=text, expect=expect)
        return {"said": result.stderr, **json.loads(result.stdout or "{}")}
    return repro


def kinds(found):
    return [entry["kind"] for entry in found.get("candidates", [found])]


def test_each_pass_has_its_own_outcome(repro):
    found = repro(SUM, "--pipeline", "cse,convert-arith-to-emitc")
    assert found["kind"] == "unchecked"
    assert found["passes"][0] == {"pass": "cse", "kind": "clean"}
    assert found["passes"][1]["kind"] == "unchecked" and found["passes"][1]["why"] in found["said"]


def test_passes_that_never_ran_are_shown(repro):
    found = repro((INPUTS / "clean.mlir").read_text(), "--pipeline",
                  "convert-affine-for-to-gpu{gpu-block-dims=9},cse")
    [step] = found["passes"]
    assert (step["kind"], found["passes_not_run"]) == ("declined", ["cse"]) and step["why"]
    assert "cse: not run, since convert-affine-for-to-gpu stopped" in found["said"]


def test_the_worst_candidate_speaks(repro):
    for blocks in (SUM, UNDEFINED), (UNDEFINED, SUM):
        assert repro(report(*blocks))["kind"] == "undefined"
    for other in "`mlir-opt --convert-arith-to-emitc`", "`convert-arith-to-emitc`":
        found = repro(f"{report(SUM)}{other} is wrong.")
        assert (found["kind"], kinds(found)) == ("unchecked", ["clean", "unchecked"])


@pytest.mark.parametrize("flags", [[], ["--expect=clean"], ["--expect=crash"], ["--all-versions"]])
def test_a_candidate_that_cannot_run_leaves_no_verdict(repro, flags):
    found = repro(report(SUM, UNREADABLE, words="The output should be"), *flags, expect=2)
    assert "kind" not in found and "ours.add" in found["said"].rpartition("no verdict")[2]


def test_a_finding_needs_no_other_candidate(repro):
    found = repro(report(UNREADABLE, CRASH, command="mlir-opt --int-range-optimizations"), expect=1)
    assert kinds(found) == [None, "crash"]


def test_one_version_that_runs_a_candidate_is_enough(repro):
    found = repro("func.func @f() {\n ub.unreachable\n}\n",
                  "--pipeline=cse", "--all-versions")
    assert found["kind"] and found["versions"]["mlir-opt-19"]["kind"] is None


def test_every_part_runs_and_only_a_finding_gets_a_process(run, fake_opt, tmp_path):
    parts = [SUM.replace("sum", f"sum{n}") for n in range(70)]
    parts[3:9] = [part.replace("func.func", "func") for part in parts[3:9]]
    test = tmp_path / "parts.mlir"
    test.write_text("// RUN: mlir-opt %s -split-input-file -int-range-optimizations\n"
                    + "// -----\n".join([*parts, CRASH]))
    # A build whose loopfuzz-case counts its starts.
    (tmp_path / "bin").mkdir()
    shutil.copy(BIN.parent / "mlir.json", tmp_path)
    fake_opt(f'echo "${{@: -1}}" >> "{tmp_path}/starts"; exec "{BIN}/loopfuzz-case" "$@"',
             "bin/loopfuzz-case")
    found = json.loads(run(
        "/usr/bin/python3", "-c", "from loopfuzz.cli import main; exit(main())", "repro", test,
        "--json", expect=1, env={**os.environ, "LOOPFUZZ_BUILD": str(tmp_path),
                                 "PYTHONPATH": str(BIN.parents[1] / "python")}).stdout)
    assert kinds(found) == ["clean"] * 70 + ["crash"]
    starts = (tmp_path / "starts").read_text().split()
    assert len(starts) == 3 and starts[-1] == "-"


ABRIDGED = SUM.replace("  %second = arith.subi %a, %b : i32\n", "  ...\n")


@pytest.mark.parametrize("blocks, line", [
    ((SUM, PRINTED), 3), ((PRINTED, SUM), 13), ((SUM, PRINTED, PRINTED.replace("%d", "%e")), 3),
    ((SUM, ABRIDGED), 3), ((SUM, "%1 = arith.addi %0, %0 : i32\n"), 3),
    ((SUM, "%1 = arith.shli %0, %one : i32\n"), 3)])
def test_outputs_and_excerpts_are_no_candidates(repro, blocks, line):
    found = repro(report(*blocks, words="This input crashes too"))
    assert kinds(found) == ["clean"] and found["ir"].startswith(f"lines {line}-")
    assert "left out" in found["notes"][-1]


@pytest.mark.parametrize("block", [PRINTED.replace("(%p, %q)", "(%q, %p)"),
                                   PRINTED.replace("func.func", "func").replace("addi", "xori")])
def test_any_other_block_is_run(repro, block):
    assert kinds(repro(report(SUM, block, words="The expected output is"))) == ["clean", "clean"]


def test_a_cut_off_input_is_no_excerpt_of_its_output(repro):
    assert "left out at line" in repro(report(ABRIDGED, SUM), expect=2)["said"]


def test_an_output_is_an_input_to_another_command(repro):
    found = repro(report(SUM, PRINTED, command="mlir-opt --cse`, then `mlir-opt --sccp"))
    assert [(entry["ir"], entry["pipeline"]) for entry in found["candidates"]] == [
        ("lines 3-8", "cse"), ("lines 3-8", "sccp"), ("lines 12-18", "sccp")]


@on_debians_mlir
def test_loose_ops_are_run_if_they_can_be(repro):
    loose = """%width = ub.poison : index
               %x = arith.constant 5 : index
               %parts:2 = affine.delinearize_index %x into (%width) : index, index\n"""
    found = repro(report(SUM, loose, command="mlir-opt --lower-affine"), expect=1)
    assert kinds(found) == ["clean", "crash"]


@with_source
def test_the_build_says_which_passes_are_instrumented(repro):
    # The catalog lacks symbol-privatize, but its file is built with the other transforms.
    found = repro(SUM, "--pipeline", "cse,arith-expand,affine-cfg,strip-debuginfo,"
                                     "symbol-privatize,buffer-deallocation-pipeline")
    assert sorted(note.split()[0] for note in found["notes"] if "outside the instrumented" in note
                  and "mlir-opt ran it too" in note) == [
        "arith-expand", "buffer-deallocation-pipeline", "strip-debuginfo"]


def test_stock_gets_each_uninstrumented_pass_alone(run, fake_opt):
    stock = fake_opt('[[ $* == *cfg* || $(grep -c subi) == 1 ]] && kill -SEGV $$')
    found = json.loads(run("loopfuzz-case", "check", "-", f"--stock={stock}",
                           "--pipeline=affine-cfg,cse,arith-expand,sccp", input=SUM).stdout)
    assert (found["kind"], found["pass"], found["only_on_stock"]) == ("crash", "arith-expand", True)
    assert [step["kind"] for step in found["passes"]] == ["clean", "clean", "crash", "clean"]
