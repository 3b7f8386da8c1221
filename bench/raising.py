#!/usr/bin/python3
"""Measures how much of what lower-affine lowers the raising passes give back.

Ops are followed by their source location, so an op that was never affine counts for nothing.
"""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

BUILD = Path(__file__).resolve().parents[1] / "build"
RAISERS = ("affine-cfg", "affine-raise-from-memref")
KINDS = {
    "loops": ({"affine.for", "affine.parallel"}, {"scf.for", "scf.parallel"}),
    "accesses": ({"affine.load", "affine.store"}, {"memref.load", "memref.store"}),
    "conditions": ({"affine.if"}, {"scf.if"}),
}
OP_START = re.compile(r'\s*(?:%.*? = )?"([\w.]+)"\(')
LOCATION = re.compile(r"loc\(.*:(\d+:\d+)\)$")


def run_passes(path: Path, passes: str) -> list[tuple[str, str]]:
    """The name and location of each op afterwards; none if the passes fail."""
    output = subprocess.run(
        [BUILD / "llvm-bin/mlir-opt", f"--load-pass-plugin={BUILD}/lib/LoopfuzzPasses.so",
         "--mlir-print-op-generic", "--mlir-print-debuginfo", "--mlir-print-local-scope",
         f"--pass-pipeline=builtin.module({passes})", path],
        capture_output=True, text=True).stdout
    ops, open_ops = [], []
    for line in output.splitlines():
        if start := OP_START.match(line):
            open_ops.append(start[1])
        # The location of an op with regions follows the last of them.
        if (start and not line.endswith("{")) or line.lstrip().startswith("})"):
            location = LOCATION.search(line)
            ops.append((open_ops.pop(), location[1] if location else ""))
    return ops


def locate(ops: list[tuple[str, str]], names: set[str]) -> set[str]:
    return {location for name, location in ops if name in names}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500, help="programs to generate")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--missed", action="store_true", help="list what affine-cfg misses")
    options = parser.parse_args()

    totals = dict.fromkeys(KINDS, 0)
    raised = {(raiser, kind): 0 for raiser in RAISERS for kind in KINDS}
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(
            [BUILD / "bin/loopfuzz-case", "generate", "--count", str(options.count), "--seed",
             str(options.seed), "--out", folder, "--pass", "lower-affine"], check=True)
        for path in sorted(Path(folder).glob("*.mlir")):
            original, lowered = run_passes(path, ""), run_passes(path, "lower-affine")
            results = {raiser: run_passes(path, f"lower-affine,func.func({raiser})")
                       for raiser in RAISERS}
            for kind, (affine, plain) in KINDS.items():
                wanted = locate(original, affine) & locate(lowered, plain)
                totals[kind] += len(wanted)
                for raiser, ops in results.items():
                    raised[raiser, kind] += len(wanted & locate(ops, affine))
                if options.missed:
                    for location in sorted(wanted - locate(results[RAISERS[0]], affine)):
                        print(f"{path.name}:{location}: missed among the {kind}")

    print("| pass | " + " | ".join(f"of {totals[kind]:,} {kind}" for kind in KINDS) + " |")
    print("|---" * (1 + len(KINDS)) + "|")
    for raiser in RAISERS:
        shares = (f"{raised[raiser, kind] / max(totals[kind], 1):.1%}" for kind in KINDS)
        print(f"| `{raiser}` | " + " | ".join(shares) + " |")


if __name__ == "__main__":
    main()
