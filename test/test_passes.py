"""The lit suite of the fixed passes, on loopfuzz-opt and on the plugin in stock mlir-opt."""

from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent


@pytest.mark.parametrize("driver", ["loopfuzz-opt", "plugin"])
def test_lit_suite(run, driver):
    run(ROOT / "build/llvm-bin/lit", "-j1", "-v", f"--param=opt={driver}", ROOT / "test/passes")
