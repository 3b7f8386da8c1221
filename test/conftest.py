import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BIN = ROOT / "build" / "bin"


def run(tool, *arguments, expect=0, **options):
    """Runs a built or installed tool, and checks its exit code unless `expect` is None."""
    program = BIN / tool if (BIN / tool).exists() else tool
    result = subprocess.run(
        [program, *map(str, arguments)], capture_output=True, text=True, **options)
    assert expect in (None, result.returncode), result.stdout + result.stderr
    return result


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
