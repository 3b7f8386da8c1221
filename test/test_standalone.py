import shlex
import subprocess
import sys

import pytest

from loopfuzz.errors import UserError
from loopfuzz.output.standalone import emit_runner
from loopfuzz.tools import ROOT, llvm_tool

# Unrolling the outer loop and jamming the inner ones breaks the dependence between rows.
SKEWED = """// pipeline: func.func(affine-loop-unroll-jam{unroll-jam-factor=2})
func.func @main(%a: memref<?x4xf32>) {
  affine.for %i = 1 to 3 {
    affine.for %j = 0 to 3 {
      %v = affine.load %a[%i - 1, %j + 1] : memref<?x4xf32>
      affine.store %v, %a[%i, %j] : memref<?x4xf32>
    }
  }
  return
}
"""
JAMMED = """func.func @main(%a: memref<?x4xf32>) {
  affine.for %j = 0 to 3 {
    affine.for %i = 1 to 3 {
      %v = affine.load %a[%i - 1, %j + 1] : memref<?x4xf32>
      affine.store %v, %a[%i, %j] : memref<?x4xf32>
    }
  }
  return
}
"""
MIXED = """func.func private @out(memref<?xi8, strided<[?], offset: ?>>, f64) -> index
memref.global @seen : memref<2xi1> = uninitialized
func.func @"odd name"(%a: memref<?xi8, strided<[?], offset: ?>>, %x: f64, %v: vector<2xi16>,
                      %gone: memref<3xindex>) -> (index, vector<2xi16>) {
  %r = func.call @out(%a, %x) : (memref<?xi8, strided<[?], offset: ?>>, f64) -> index
  memref.dealloc %gone : memref<3xindex>
  return %r, %v : index, vector<2xi16>
}
"""


def emit(folder, case, output=None):
    (folder / "case.mlir").write_text(case)
    if output:
        (folder / "output.mlir").write_text(output)
    program = folder / "a program.mlir"
    runner = emit_runner(folder / "case.mlir", folder / "output.mlir" if output else None, program)
    return runner, program.read_text()


def run_in_shell(folder, command):
    path = shlex.quote(str(llvm_tool("mlir-opt").parent))
    return subprocess.run(f"PATH={path}; {command}", shell=True, cwd=folder, check=True,
                          capture_output=True, text=True).stdout.strip()


def test_the_header_shows_the_right_and_the_wrong_output(tmp_path):
    runner, text = emit(tmp_path, SKEWED, JAMMED)
    assert runner.shows, runner.reason
    commands = [line[2:] for line in text.splitlines() if line.startswith("//   mlir-opt")]
    right, wrong = (run_in_shell(tmp_path, command) for command in commands)
    assert right == runner.right_output and right.startswith("argument 0: 1 2 3 4 2 3 4 8 3 4 8 12")
    assert wrong == runner.wrong_output != right
    assert str(tmp_path) not in text


def test_a_fault_that_the_stock_pass_lacks_does_not_show(tmp_path):
    runner, _ = emit(tmp_path, "// pipeline: cse\n" + SKEWED.partition("\n")[2], JAMMED)
    assert not runner.shows and "after the pass" in runner.reason


def test_a_race_is_explained_instead(tmp_path):
    racy = SKEWED.replace("affine.for %i = 1 to 3", "affine.parallel (%i) = (1) to (3)")
    runner, text = emit(tmp_path, SKEWED, racy)
    assert not runner.shows and "race" in runner.reason
    assert "'affine.load'" in runner.evidence and "'affine.store'" in runner.evidence
    assert runner.reason in text


def test_calls_layouts_vectors_and_globals_are_printed(tmp_path):
    runner, _ = emit(tmp_path, MIXED)
    lines = runner.right_output.splitlines()
    assert [line.split(":")[0] for line in lines] == [
        "call @out", "result 0", "result 1", "argument 0", "global @seen"], runner.reason
    assert lines[0] == "call @out: 1 2 3 4 5 6 3" and lines[3] == "argument 0: 2 3 4 5 6 7"


def test_invalid_ir_is_an_error(tmp_path):
    with pytest.raises(UserError, match="case.mlir"):
        emit(tmp_path, "nonsense")


def test_the_interpreter_agrees_with_mlir_runner(run):
    report = run(sys.executable, ROOT / "bench" / "agreement.py", "--count=24", "--seed=7").stdout
    assert int(report.split("agrees: ")[1].split()[0]) >= 24
