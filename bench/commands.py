#!/usr/bin/python3
"""Measures each command's time and memory on a small input and on larger ones.

CPU time is that of the command and all that it starts. Memory is the peak of the largest process.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from padding import pad

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "python"))

from loopfuzz.campaign.samples import write_sample  # noqa: E402

LOOPFUZZ = ROOT / "build/bin/loopfuzz"
INPUTS = ROOT / "test/inputs"

# Makes an input of a size in an empty folder, and returns the command's arguments.
Setup = Callable[[Path, int], list[str]]


def measure(arguments: list[str], folder: Path) -> str:
    start = time.monotonic()
    with open(folder / "log", "w") as log:
        # A child of this script would count the script's peak memory as its own.
        subprocess.run(["/usr/bin/time", "-o", "usage", "-qf", "%x %U %S %M", LOOPFUZZ, *arguments],
                       cwd=folder, stdout=log, stderr=log)
    status, user, system, kibibytes = map(float, (folder / "usage").read_text().split())
    return (f"{status:.0f} | {user + system:.2f} | {time.monotonic() - start:.2f} | "
            f"{kibibytes / 1024:.0f}")


def on_text(command: str, make: Callable[[int], str]) -> Setup:
    def setup(folder: Path, size: int) -> list[str]:
        (folder / "input.mlir").write_text(make(size))
        return [*command.split(), "input.mlir"]
    return setup


def padded(kind: str) -> Callable[[int], str]:
    return lambda ops: pad((INPUTS / f"{kind}.mlir").read_text(), ops, seed=1)


def nested(depth: int) -> str:
    return ("// pipeline: canonicalize\nfunc.func @f(%c: i1, %m: memref<i1>) {\n"
            + "scf.if %c {\n" * depth + "memref.store %c, %m[] : memref<i1>\n" + "}\n" * depth
            + "return\n}\n")


def chained(ops: int) -> str:
    steps = "".join(f"%v{n + 1} = arith.muli %v{n}, %v0 : i32\n" for n in range(ops))
    return (f"// pipeline: canonicalize\nfunc.func @f(%v0: i32) -> i32 {{\n{steps}"
            f"return %v{ops} : i32\n}}\n")


def with_log(lines: int) -> str:
    log = "".join(f"[{n}] Trying to match 'FoldLoop' on affine.for (0x{n:x}) -> failure\n"
                  for n in range(lines))
    return f"It fails.\n```\n{(INPUTS / 'clean.mlir').read_text()}```\nThe log:\n{log}"


def on_huge_file(folder: Path, mebibytes: int) -> list[str]:
    (folder / "input.mlir").touch()
    os.truncate(folder / "input.mlir", mebibytes << 20)
    return ["repro", "input.mlir"]


def on_corpus(command: str) -> Setup:
    def setup(folder: Path, entries: int) -> list[str]:
        subprocess.run([LOOPFUZZ, "generate", "conversion", f"--count={entries}",
                        f"--out={folder}/old/conversion"], check=True, capture_output=True)
        return command.split()
    return setup


def on_findings(folder: Path, count: int) -> list[str]:
    """A campaign that has one real finding under many signatures."""
    on_samples(folder, 1)
    subprocess.run([LOOPFUZZ, "fuzz", "--time=0", f"--out={folder}"], check=True,
                   capture_output=True)
    summary = json.loads((folder / "summary.json").read_text())
    [finding] = summary["findings"]
    summary["findings"] = [{**finding, "signature": f"miscompile: {n}"} for n in range(count)]
    (folder / "summary.json").write_text(json.dumps(summary))
    return ["report", "."]


def on_samples(folder: Path, count: int) -> list[str]:
    case = (INPUTS / "miscompile.mlir").read_text()
    for number in range(count):
        write_sample(folder / "samples", case, "miscompile", "alike", number)
    return ["fuzz", "--time=0", "--jobs=1", "--out=."]


ROWS: list[tuple[str, str, list[int], Setup]] = [
    ("`repro`, clean", "ops", [100, 1000, 10_000], on_text("repro", padded("clean"))),
    ("`repro`, miscompile", "ops", [100, 1000, 10_000], on_text("repro", padded("miscompile"))),
    ("`repro`, one chain", "ops", [19_999, 199_990], on_text("repro", chained)),
    ("`repro`, report", "lines of log", [100, 10_000, 100_000], on_text("repro", with_log)),
    ("`repro`, nested", "regions", [10, 250, 100_000], on_text("repro", nested)),
    ("`repro`, too large", "MiB", [1024], on_huge_file),
    ("`reduce`, crash", "ops", [100, 1000, 10_000], on_text("reduce", padded("crash"))),
    ("`generate`", "cases", [100, 2000],
     lambda _, count: ["generate", f"--count={count}", "--out=."]),
    ("`corpus add`", "files", [100, 2000], on_corpus("corpus add old --corpus=new")),
    ("`corpus merge`", "entries", [100, 1000], on_corpus("corpus merge old --corpus=new")),
    ("`corpus prune`", "entries", [100, 1000], on_corpus("corpus prune --corpus=old")),
    ("`fuzz --time 0`", "samples", [3, 30], on_samples),
    ("`report`", "findings", [100, 2000], on_findings),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="a pattern for the rows to measure")
    only = parser.parse_args().only
    print("| command | input | exit code | CPU s | wall s | MiB |\n|---|---|---|---|---|---|")
    for title, unit, sizes, setup in ROWS:
        for size in sizes if re.search(only, title) else []:
            with tempfile.TemporaryDirectory() as scratch:
                figures = measure(setup(Path(scratch), size), Path(scratch))
            print(f"| {title} | {size:,} {unit} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
