#!/usr/bin/python3
"""Measures each target's executions per CPU-second, beside one instrumented process per case.

The baseline gets generated cases ready made and has no oracle but the verifier, both to its gain.
"""

import argparse
import json
import resource
import subprocess
import tempfile
from pathlib import Path

TOOLS = Path(__file__).resolve().parents[1] / "build/bin"


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure_baseline(target: str, count: int, folder: Path) -> float:
    subprocess.run([TOOLS / "loopfuzz", "generate", target, f"--count={count}", "--seed=1",
                    f"--out={folder}"], check=True, capture_output=True)
    start = children_cpu_seconds()
    for case in sorted(folder.glob("*.mlir")):
        # Symbolizing a crash would slow the baseline down, and the targets' share is small.
        subprocess.run([TOOLS / "loopfuzz-opt", "--run-reproducer", case], capture_output=True,
                       env={"LLVM_DISABLE_SYMBOLIZATION": "1", "ASAN_OPTIONS": "symbolize=0"})
    return count / (children_cpu_seconds() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaign", type=Path, help="a finished campaign; else one is run")
    parser.add_argument("--time", default="5m", help="of the campaign that is run")
    parser.add_argument("--count", type=int, default=100, help="baseline cases for each target")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        campaign = arguments.campaign or Path(scratch, "campaign")
        if not arguments.campaign:
            subprocess.run([TOOLS / "loopfuzz", "fuzz", "--empty-corpus", "--seed=1",
                            f"--time={arguments.time}", f"--out={campaign}"],
                           check=True, stdout=subprocess.DEVNULL)
        summary = json.loads((campaign / "summary.json").read_text())
        rows = {name: (counts["executions"], counts["cpu_seconds"],
                       measure_baseline(name, arguments.count, Path(scratch, name)))
                for name, counts in sorted(summary["targets"].items())}
    baseline_seconds = sum(executions / baseline for executions, _, baseline in rows.values())
    rows["all"] = (summary["executions"], summary["cpu_seconds"],
                   summary["executions"] / baseline_seconds)
    print("| target | executions/s | baseline | ratio |\n|---|---|---|---|")
    for name, (executions, seconds, baseline) in rows.items():
        speed = executions / seconds
        print(f"| {name} | {speed:.0f} | {baseline:.1f} | {speed / baseline:.0f} |")


if __name__ == "__main__":
    main()
