import json
import re
import subprocess

import pytest

from loopfuzz.builds.mlir import REFERENCE_VERSION, mlir_of
from loopfuzz.campaign.samples import write_sample
from loopfuzz.tools import BUILD, ROOT

BIN = BUILD / "bin"
INPUTS = ROOT / "test" / "inputs"
MLIR = mlir_of()

with_source = pytest.mark.skipif(not MLIR.is_instrumented, reason="needs MLIR's source")
on_debians_mlir = pytest.mark.skipif(MLIR.choice != str(REFERENCE_VERSION),
                                     reason="needs the MLIR that Debian 12 installs")


def run(tool, *arguments, expect=0, **options):
    """Runs a built or installed tool, and checks its exit code unless `expect` is None."""
    program = BIN / tool if (BIN / tool).exists() else tool
    result = subprocess.run(
        [program, *map(str, arguments)], capture_output=True, text=True, **options)
    assert expect in (None, result.returncode), result.stdout + result.stderr
    return result


def regression(name):
    """One of the project's own, whichever pass's folder it is in."""
    [test] = ROOT.glob(f"regressions/*/{name}")
    return test


def read_summary(folder):
    return json.loads((folder / "summary.json").read_text())


def plant_sample(campaign, kind, seconds=1):
    """Leaves a failing input in a campaign's folder as a target would, so no test needs luck."""
    write_sample(campaign / "samples", (INPUTS / f"{kind}.mlir").read_text(), kind, kind, seconds)


@pytest.fixture(name="run", scope="session")
def run_fixture():
    return run


@pytest.fixture
def fake_opt(tmp_path):
    """Makes a program of a shell script, which finds stock mlir-opt on its PATH."""
    def make(script, name="fake-opt"):
        program = tmp_path / name
        program.write_text(f"#!/bin/bash\nPATH='{BIN.parent}/llvm-bin':$PATH\n{script}\n")
        program.chmod(0o755)
        return program
    return make


@pytest.fixture(scope="session")
def loopfuzz():
    return lambda *arguments, **options: run("loopfuzz", *arguments, **options)


@pytest.fixture(scope="session")
def lit():
    """The result of each test under a path."""
    def results(path):
        output = run(BIN.parent / "llvm-bin" / "lit", "-a", path, expect=None).stdout
        return {name: code for code, name in re.findall(r"^(\w+): \S+ :: (\S+) \(", output, re.M)}
    return results
