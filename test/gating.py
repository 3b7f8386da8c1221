"""What the tests of the gate share. PYTEST_DONT_REWRITE, as they import it too."""

import json

import pytest

# A small pass that miscompiles in 22.
FOLDING = "mlir/lib/Dialect/SCF/Transforms/LoopRangeFolding.cpp"
PASS = "scf-for-loop-range-folding"
FOLDING_TEST = "mlir/test/Dialect/SCF/loop-range.mlir"
NEGATIVE_FACTOR = f"""// RUN: loopfuzz repro %s
// OPEN: miscompile: the step turns negative
// pipeline: builtin.module({PASS})
func.func @mirror(%sum: memref<index>) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %back = arith.constant -3 : index
  scf.for %i = %c0 to %c5 step %c1 {{
    %place = arith.muli %i, %back : index
    memref.store %place, %sum[] : memref<index>
  }}
  return
}}
"""


@pytest.fixture
def known(tmp_path):
    folder = tmp_path / "known"
    folder.mkdir()
    (folder / "mirror.mlir").write_text(NEGATIVE_FACTOR)
    return folder


@pytest.fixture
def gate(loopfuzz, tmp_path, known):
    def run(*flags, patch=None, time="0", jobs=1, expect=0):
        if patch is not None:
            (tmp_path / "change.patch").write_bytes(patch.encode())
            flags += ("--patch", tmp_path / "change.patch")
        result = loopfuzz("gate", *flags, "--time", time, "--jobs", jobs, "--seed", 1, "--json",
                          "--regressions", known, "--corpus", tmp_path / "corpus", "--out",
                          tmp_path / "out put", expect=expect)
        return result.stderr if expect == 2 else json.loads(result.stdout)
    return run


def kinds(findings):
    return [(finding["kind"], finding["pass"]) for finding in findings]
