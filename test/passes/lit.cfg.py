"""The tests of the fixed passes. `--param opt=plugin` runs them on stock mlir-opt."""

import os
from pathlib import Path

import lit.formats

config, lit_config = globals()["config"], globals()["lit_config"]
build = Path(os.environ.get("LOOPFUZZ_BUILD", Path(__file__).resolve().parents[2] / "build"))
driver = lit_config.params.get("opt", "loopfuzz-opt")
commands = {
    "loopfuzz-opt": f"'{build}/bin/loopfuzz-opt'",
    "plugin": f"mlir-opt '--load-pass-plugin={build}/lib/LoopfuzzPasses.so'",
}

config.name = "passes"
config.suffixes = [".mlir"]
config.test_format = lit.formats.ShTest()
config.test_exec_root = str(build / "test" / "passes" / driver)
config.environment["PATH"] = f"{build}/llvm-bin:{config.environment['PATH']}"
config.substitutions.append((r"%s\b", '"%s"'))
config.substitutions.append(
    ("%opt", f"{commands[driver]} --split-input-file --mlir-print-local-scope"))
