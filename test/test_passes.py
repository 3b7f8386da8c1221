"""The fixed passes: their lit suite, and generated programs under the oracles."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PASSES = ["affine-cfg", "convert-affine-to-gpu-launch", "fold-memref-dim", "gpu-map-forall"]


@pytest.mark.parametrize("driver", ["loopfuzz-opt", "plugin"])
def test_lit_suite(run, driver):
    run(ROOT / "build/llvm-bin/lit", "-j1", "-v", f"--param=opt={driver}", ROOT / "test/passes")


@pytest.mark.parametrize("name", PASSES)
def test_generated_programs_keep_their_meaning(run, tmp_path, name):
    count = 40
    run("loopfuzz-case", "generate", "--count", count, "--seed", 1, "--out", tmp_path,
        "--pass", name)
    output = run("loopfuzz-case", "check", *sorted(tmp_path.glob("*.mlir")), expect=None).stdout
    verdicts = [json.loads(line) for line in output.splitlines()]
    assert len(verdicts) == count
    own = [verdict for verdict in verdicts if verdict["pass"] == name]
    assert [verdict["signature"] for verdict in own if verdict["signature"]] == []
    assert sum(v["changed"] and v["kind"] == "clean" for v in own) >= count / 3
