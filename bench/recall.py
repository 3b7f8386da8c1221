#!/usr/bin/python3
"""Plants faults one at a time, and measures whether `loopfuzz gate` catches them, and how soon.

A set of faults is a file bench/faults/SET.toml. Each table in it is a fault:

    [its-name]
    target = "loops"        # of the pass that it spoils
    kind = "miscompile"     # the likeliest finding; a new one of any kind is a catch
    mistake = "an off-by-one in a bound"
    file = "mlir/lib/..."   # or "passes/..."
    search = "i < n"        # stands exactly once in the file
    replace = "i <= n"
    spoils = "a-pass"       # only if that pass has open miscompiles

The gate gets the fault as a patch, and nothing else: no source is edited, and no pass is named.

With --campaign, each fault that has `spoils` goes to `loopfuzz fuzz --patch` on that pass instead.
It is caught if the campaign has a new finding whose case does not fail without the patch.
"""

import argparse
import ctypes
import difflib
import json
import os
import resource
import subprocess
import sys
import time
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "python"))

from loopfuzz.builds.mlir import source_tree  # noqa: E402
from loopfuzz.campaign.folder import Summary, passes_on_built_in  # noqa: E402
from loopfuzz.errors import UserError  # noqa: E402
from loopfuzz.regressions.known import read_known  # noqa: E402
from loopfuzz.tools import REGRESSIONS, built  # noqa: E402

SETS = ROOT / "bench" / "faults"
PR_SET_CHILD_SUBREAPER = 36
GATE_COLUMNS = ("fault", "target", "caught as", "executions", "seconds of fuzzing",
                "seconds in all", "CPU seconds in all")
CAMPAIGN_COLUMNS = ("fault", "pass", "exit code", "new findings that need the patch",
                    "of these, with a known signature", "executions")


@dataclass(frozen=True)
class Fault:
    set: str
    name: str
    target: str
    kind: str
    mistake: str
    file: str
    search: str
    replace: str
    spoils: str = ""

    def patch(self) -> str:
        text = ((source_tree() if self.file.startswith("mlir/") else ROOT) / self.file).read_text()
        if (count := text.count(self.search)) != 1:
            raise UserError(f"{self.name}: {self.search!r} stands {count} times in {self.file}")
        return "".join(difflib.unified_diff(
            text.splitlines(True), text.replace(self.search, self.replace).splitlines(True),
            f"a/{self.file}", f"b/{self.file}"))


def read_faults(names: list[str]) -> list[Fault]:
    """Those of the named sets and the named faults, or all."""
    faults = [Fault(file.stem, name, **fields) for file in sorted(SETS.glob("*.toml"))
              for name, fields in tomllib.loads(file.read_text()).items()]
    if unknown := set(names) - {name for fault in faults for name in (fault.set, fault.name)}:
        raise UserError(f"{SETS} has no set or fault named {', '.join(sorted(unknown))}")
    return [fault for fault in faults if not names or {fault.set, fault.name} & set(names)]


def children_cpu_seconds() -> float:
    """Includes the workers that outlived their parents, which this process adopts."""
    with suppress(ChildProcessError):
        while True:
            os.wait()
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def gate(fault: Fault, options: argparse.Namespace, out: Path) -> bool:
    """Prints the fault's row, and tells whether it was caught."""
    out.mkdir(parents=True, exist_ok=True)
    start, cpu_before = time.monotonic(), children_cpu_seconds()
    run = subprocess.run(
        [built("loopfuzz"), "gate", "--patch=-", "--json", f"--out={out}", f"--time={options.time}",
         f"--jobs={options.jobs}", f"--seed={options.seed}"],
        input=fault.patch(), capture_output=True, text=True)
    seconds, cpu_seconds = time.monotonic() - start, children_cpu_seconds() - cpu_before
    (out / "verdict.json").write_text(run.stdout)
    (out / "log.txt").write_text(run.stderr)
    if not run.stdout:
        raise UserError(f"{fault.name}: the gate gave no verdict:\n{run.stderr}")
    gated = json.loads(run.stdout)
    # The gate calls a finding new only if the build without the patch passes its case.
    new = gated["new"]
    result = (f"{new[0]['kind']} in `{new[0]['pass']}`" if new
              else "**missed**" if gated["changed_lines"]["reached"] else "**not reached**")
    print(f"| {fault.name} | {fault.target} | {result} | {gated['executions']:,} "
          f"| {gated['seconds'].get('fuzzing', 0):.0f} | {seconds:.0f} | {cpu_seconds:.0f} |",
          flush=True)
    return bool(new)


def campaign(fault: Fault, options: argparse.Namespace, out: Path) -> bool:
    """Prints the fault's row, and tells whether it was caught."""
    run = subprocess.run(
        [built("loopfuzz"), "fuzz", "--patch=-", f"--pass={fault.spoils}", "--fail-on-new",
         f"--out={out}", f"--time={options.time}", f"--jobs={options.jobs}",
         f"--seed={options.seed}"], input=fault.patch(), capture_output=True, text=True)
    if run.returncode not in (0, 1):
        raise UserError(f"{fault.name}: the campaign gave no verdict:\n{run.stderr}")
    summary, known = Summary.read(out), read_known(REGRESSIONS)
    new = [finding for finding in summary.findings
           if not finding["known"] and passes_on_built_in(finding)]
    print(f"| {fault.name} | `{fault.spoils}` | {run.returncode} | {len(new) or '**missed**'} "
          f"| {sum(finding['signature'] in known for finding in new)} | {summary.executions:,} |",
          flush=True)
    return bool(new)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a set or a fault (default: all)")
    parser.add_argument("--check", action="store_true", help="only see that the edits apply")
    parser.add_argument("--campaign", action="store_true", help="measure `fuzz --patch` instead")
    parser.add_argument("--time", default="2m", help="how long to fuzz for each fault")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="keeps each fault's verdict and test there")
    options = parser.parse_args()

    faults = [fault for fault in read_faults(options.names) if fault.spoils or not options.campaign]
    for fault in faults:
        fault.patch()
    if options.check:
        print(f"All {len(faults)} edits apply.")
        return
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    measure, columns = (campaign, CAMPAIGN_COLUMNS) if options.campaign else (gate, GATE_COLUMNS)
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|", flush=True)
    with TemporaryDirectory() as scratch:
        caught = [fault for fault in faults
                  if measure(fault, options, Path(options.out or scratch, fault.name))]
    for name in dict.fromkeys(fault.set for fault in faults):
        print(f"\n{name}: {sum(fault.set == name for fault in caught)} of "
              f"{sum(fault.set == name for fault in faults)} caught")


if __name__ == "__main__":
    try:
        main()
    except UserError as error:
        sys.exit(str(error))
