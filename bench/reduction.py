#!/usr/bin/python3
"""Times `loopfuzz reduce` on large cases, and beside mlir-reduce and C-Vise on padded crashes."""

import argparse
import json
import os
import re
import shlex
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from padding import pad

ROOT = Path(__file__).resolve().parent.parent
BIN, STOCK = ROOT / "build" / "bin", ROOT / "build" / "llvm-bin"
# Nine passes that change the padding but leave the fault for the tenth.
HARMLESS = ("cse,symbol-dce,strip-debuginfo,loop-invariant-code-motion,memref-expand,mem2reg,sroa,"
            "control-flow-sink,cse")


def timed(command: list[str | Path], limit: float, cwd: Path) -> tuple[float, str]:
    """The seconds that a command took, and how it ended if not well."""
    start = time.monotonic()
    with subprocess.Popen(command, cwd=cwd, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL, start_new_session=True) as process:
        try:
            ending = "failed" if process.wait(limit) else ""
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            ending = "stopped"
    return time.monotonic() - start, ending


def count_ops(path: Path) -> int:
    """Every op but the module, terminators included."""
    generic = subprocess.run([STOCK / "mlir-opt", "--mlir-print-op-generic", path], text=True,
                             capture_output=True, check=True).stdout
    return len(re.findall(r'"\w+\.[\w.]+"\(', generic)) - 1


def check(path: Path) -> dict[str, str]:
    outcome: dict[str, str] = json.loads(
        subprocess.check_output([BIN / "loopfuzz-case", "check", path]))
    return outcome


def write_padded(outcome: dict[str, str], ops: int, path: Path) -> None:
    path.write_text(pad(outcome["case"].rpartition("{-#")[0], ops, seed=1))


def reduce(pipeline: str, folder: Path) -> str:
    seconds, ending = timed([BIN / "loopfuzz", "reduce", "in.mlir", "--pipeline", pipeline,
                             "-o", "ours.mlir"], 600, folder)
    return ending or f"{count_ops(folder / 'ours.mlir')} ops, {seconds:.1f} s"


def run_peers(outcome: dict[str, str], folder: Path, limit: float) -> list[str]:
    assertion = re.search(r"Assertion `(.*)' failed", outcome["detail"])
    assert assertion
    crashes = (f"LLVM_DISABLE_SYMBOLIZATION=1 {shlex.quote(str(BIN / 'loopfuzz-opt'))} "
               f"--mlir-disable-threading --pass-pipeline={shlex.quote(outcome['pipeline'])} "
               f'"${{1:-cvise.mlir}}" 2>&1 >/dev/null | grep -qF {shlex.quote(assertion[1])}')
    # mlir-reduce takes exit code 1 for interesting.
    for name, script in ("yes.sh", crashes), ("no.sh", f"! {crashes}"):
        (folder / name).write_text(f"#!/bin/bash\n{script}\n")
        (folder / name).chmod(0o755)

    results = []
    commands: dict[str, list[str | Path]] = {
        "tree.mlir": [STOCK / "mlir-reduce", "in.mlir", "-o", "tree.mlir",
                      f"-reduction-tree=traversal-mode=0 test={folder / 'no.sh'}"],
        "cvise.mlir": ["cvise", "--not-c", "-n", "1", folder / "yes.sh", "cvise.mlir"]}
    for result, command in commands.items():
        original = (folder / "in.mlir").read_text()
        (folder / result).write_text(original)
        seconds, ending = timed(command, limit, folder)
        if not (folder / result).exists() or not (folder / result).read_text():
            (folder / result).write_text(original)
        results.append(f"{count_ops(folder / result)} ops, {seconds:.1f} s {ending}".strip())
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=8, help="crashes to give the peers")
    parser.add_argument("--limit", type=float, default=60, help="seconds for each peer and case")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        print("| case | before | loopfuzz |\n|---|---|---|")
        for kind in "crash", "miscompile":
            outcome = check(ROOT / "test" / "inputs" / f"{kind}.mlir")
            write_padded(outcome, 5000, folder / "in.mlir")
            guilty = outcome["pipeline"].removeprefix("builtin.module(").removesuffix(")")
            print(f"| {kind} | {count_ops(folder / 'in.mlir')} ops, 10 passes "
                  f"| {reduce(f'{HARMLESS},{guilty}', folder)} |", flush=True)

        print("\n| case | before | loopfuzz | mlir-reduce | C-Vise |\n|---|---|---|---|---|")
        # The first assertion of each pass, so that nobody picks the cases.
        passes: set[str] = set()
        for regression in sorted(ROOT.glob("regressions/*/*.mlir"), key=lambda test: test.name):
            if len(passes) == arguments.cases:
                break
            if "// OPEN: crash" not in regression.read_text():
                continue
            outcome = check(regression)
            write_padded(outcome, 100, folder / "in.mlir")
            padded = json.loads(subprocess.check_output(
                [BIN / "loopfuzz-case", "check", folder / "in.mlir",
                 f"--pipeline={outcome['pipeline']}"]))
            if (padded["signature"] != outcome["signature"] or outcome["pass"] in passes
                    or "Assertion `" not in outcome["detail"]):
                continue
            passes.add(outcome["pass"])
            print(f"| {outcome['pass']} | {count_ops(folder / 'in.mlir')} ops",
                  reduce(outcome["pipeline"], folder),
                  *run_peers(outcome, folder, arguments.limit), sep=" | ", end=" |\n", flush=True)


if __name__ == "__main__":
    main()
