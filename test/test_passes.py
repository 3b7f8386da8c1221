"""The fixed passes: their lit suite, and generated programs under the oracles."""

import json

import pytest
from conftest import BIN, ROOT

PASSES = ["affine-cfg", "convert-affine-to-gpu-launch", "fold-memref-dim", "gpu-map-forall"]
HARMLESS = {"clean", "declined", "undefined", "unchecked"}


@pytest.mark.parametrize("driver", ["loopfuzz-opt", "plugin"])
def test_lit_suite(run, driver):
    run(BIN.parent / "llvm-bin/lit", "-j1", "-v", f"--param=opt={driver}", ROOT / "test/passes")


@pytest.mark.parametrize("name", PASSES)
def test_generated_programs_keep_their_meaning(run, tmp_path, name):
    count = 40
    run("loopfuzz-case", "generate", "--count", count, "--seed", 1, "--out", tmp_path,
        "--pass", name)
    output = run("loopfuzz-case", "check", *sorted(tmp_path.glob("*.mlir"))).stdout
    verdicts = [json.loads(line) for line in output.splitlines()]
    assert len(verdicts) == count
    own = [verdict for verdict in verdicts if verdict["pass"] == name]
    assert [verdict["case"] for verdict in own if verdict["kind"] not in HARMLESS] == []
    assert sum(v["changed"] and v["kind"] == "clean" for v in own) >= count / 3


@pytest.mark.parametrize("name, file", [
    ("affine-cfg", "affine-cfg.mlir"),
    ("convert-affine-to-gpu-launch", "affine-to-gpu-launch.mlir"),
    ("fold-memref-dim", "fold-memref-dim.mlir"), ("gpu-map-forall", "map-forall.mlir")])
def test_the_inputs_of_the_lit_suite_keep_their_meaning(run, tmp_path, name, file):
    parts = (ROOT / "test/passes" / file).read_text().split("// -----")
    files = [tmp_path / f"{number}.mlir" for number in range(len(parts))]
    for path, part in zip(files, parts):
        path.write_text(part)
    output = run("loopfuzz-case", "check", f"--pipeline={name}", *files).stdout
    kinds = [json.loads(line)["kind"] for line in output.splitlines()]
    assert set(kinds) <= HARMLESS and kinds.count("clean") >= len(parts) / 2, kinds
