"""`loopfuzz corpus`."""

import shutil
import subprocess

import pytest
from conftest import BIN, INPUTS, MLIR, with_source

from loopfuzz.cases import case_tool


def texts(folder):
    return sorted(path.read_text() for path in folder.iterdir())


@pytest.fixture
def source(loopfuzz, tmp_path):
    """A corpus of one target, in which longer twins repeat each entry."""
    folder = tmp_path / "source/conversion"
    loopfuzz("generate", "--count", 4, "--seed", 1, "--out", folder, "conversion")
    for kind in "crash", "miscompile":
        case = case_tool.check((INPUTS / f"{kind}.mlir").read_text()).case
        (folder / f"{kind}.mlir").write_text(case)
    for path in list(folder.iterdir()):
        for number in range(9):
            (folder / f"twin{number}-{path.name}").write_text(f"// {number}\n{path.read_text()}")
    return folder.parent


def covered(run, folder):
    # libFuzzer's merge runs the program through a shell, and the checkout's path may have spaces.
    program = folder.parent.parent / "loopfuzz-conversion"
    program.unlink(missing_ok=True)
    program.symlink_to(BIN / program.name)
    log = run(program, "-merge=1", "-artifact_prefix=./", ".", folder,
              cwd=folder.parent / "empty").stderr
    for path in (folder.parent / "empty").iterdir():
        path.unlink()
    return int(log.split(" new coverage edges")[0].split()[-1])


@with_source
@pytest.mark.parametrize("flags", [[], ["--edges-only"]])
def test_prune_keeps_coverage_and_failing_entries(loopfuzz, run, source, flags):
    folder = source / "conversion"
    (source / "empty").mkdir()
    shutil.copy(folder / "crash.mlir", folder / "copy.mlir")
    (folder / "huge").write_text("// unread\n" * 7000)
    before, edges = texts(folder), covered(run, folder)
    said = loopfuzz("corpus", "prune", "--corpus", source, "--jobs", 1, *flags).stdout
    after = texts(folder)
    assert len(set(after)) == len(after) < 0.8 * len(before) and set(after) < set(before)
    # A few edges depend on addresses, and so differ from run to run.
    assert covered(run, folder) > 0.99 * edges
    assert (folder / "huge").exists() and len(list(folder.glob("twin*-crash.mlir"))) == 9
    assert "kept because it fails" in said


@pytest.mark.skipif(MLIR.is_instrumented, reason="needs an MLIR without coverage")
def test_prune_is_refused_without_coverage(loopfuzz, source):
    before = texts(source / "conversion")
    assert "instrumented build" in loopfuzz("corpus", "prune", "--corpus", source, expect=2).stderr
    assert texts(source / "conversion") == before


@with_source
def test_merge_adds_only_what_reaches_something_new(loopfuzz, source, tmp_path):
    (source / "any").mkdir()
    shutil.copy(INPUTS / "clean.mlir", source / "any")
    before, corpus = texts(source / "conversion"), tmp_path / "corpus"
    loopfuzz("corpus", "merge", source, source, "--corpus", corpus, "--jobs", 1)
    merged = texts(corpus / "conversion")
    assert 6 <= len(merged) < len(before) / 2 and set(merged) < set(before)
    assert texts(source / "conversion") == before and texts(corpus / "any") == texts(source / "any")
    assert "added 0 of 0" in loopfuzz("corpus", "merge", corpus, "--corpus", corpus).stdout
    assert "holds no corpus" in loopfuzz("corpus", "merge", INPUTS, expect=2).stderr


@with_source
@pytest.mark.parametrize("script", ["exit 0", "kill -KILL $$"])
def test_prune_removes_nothing_when_the_target_fails(fake_opt, source, tmp_path, script):
    (tmp_path / "bin").mkdir()
    fake_opt(script, "bin/loopfuzz-conversion")
    shutil.copy(BIN.parent / "mlir.json", tmp_path)
    launcher = tmp_path / "bin/loopfuzz"
    launcher.write_text((BIN / "loopfuzz").read_text().replace(str(BIN.parent), str(tmp_path)))
    before = texts(source / "conversion")
    result = subprocess.run(["/usr/bin/python3", launcher, "corpus", "prune", "--corpus",
                             source], capture_output=True, text=True)
    assert result.returncode == 2 and "could not measure" in result.stderr
    assert texts(source / "conversion") == before


LIT_TEST = """// RUN: mlir-opt %s -allow-unregistered-dialect -split-input-file \\
// RUN:   -affine-loop-tile="tile-size=2" -canonicalize | FileCheck %s
#next = affine_map<(d) -> (d + 1)>
func.func private @callee(index)
// CHECK-LABEL: @caller
func.func @caller(%i: index) {
  %j = affine.apply #next(%i)
  call @callee(%j) : (index) -> ()
  return
}
func.func @foreign() {
  toy.print
  return
}
func.func @generic() {
  "toy.print"() : () -> ()
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.yield
  }
}
// -----
// expected-error@+1 {{expected}}
func.func @wrong(
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_add_makes_an_entry_of_each_function_of_a_lit_test(loopfuzz, tmp_path, newline):
    (tmp_path / "tile.mlir").write_text(LIT_TEST, newline=newline)
    result = loopfuzz("corpus", "add", tmp_path, "--corpus", tmp_path / "corpus")
    assert "Added 2 " in result.stdout and "2 were skipped" in result.stdout
    [skipped] = result.stderr.splitlines()
    assert "line 12" in skipped and "toy" in skipped
    generic, caller = sorted(texts(tmp_path / "corpus/loops"), key=len)
    assert "private @callee" in caller and "d0 + 1" in caller and "@callee" not in generic
    for entry in generic, caller:
        assert '"builtin.module(func.func(affine-loop-tile))"' in entry and "transform" not in entry


def test_add_takes_no_case_that_reaches_files(loopfuzz, tmp_path):
    (tmp_path / "a.mlir").write_text("// pipeline: snapshot-op-locations,cse\nmodule {}\n")
    said = loopfuzz("corpus", "add", tmp_path, "--corpus", tmp_path / "corpus", expect=2).stderr
    assert "can reach files" in said
