"""What the tests of the gate share. PYTEST_DONT_REWRITE, as they import it too."""

import difflib
import json
import re
from pathlib import Path

import pytest
from conftest import BIN

SOURCE = Path(re.search(r"^LOOPFUZZ_LLVM_SRC:\w+=(.*)",
                        (BIN.parent / "CMakeCache.txt").read_text(), re.M)[1])
# A small pass that already miscompiles.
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


def rewrite(path, old, new):
    """The patch between two texts, of which an empty one is no file."""
    return f"diff --git a/{path} b/{path}\nindex 1234567..89abcde 100644\n" + "".join(
        difflib.unified_diff(old.splitlines(True), new.splitlines(True),
                             f"a/{path}" if old else "/dev/null",
                             f"b/{path}" if new else "/dev/null"))


def diff(path, old, new):
    """The patch that replaces the first `old` in a file of MLIR."""
    text = (SOURCE / path).read_text()
    assert old in text
    return rewrite(path, text, text.replace(old, new, 1))


def first_include(path, before):
    return diff(path, "#include", f"{before}\n#include")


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
