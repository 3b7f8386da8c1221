#!/usr/bin/python3
"""Checks the interpreter against mlir-runner on generated programs.

With --pass, it also runs what that pass makes of each, which has to print the same. Every other
batch of programs gets special values as arguments, such as extreme integers and NaN.
"""

import argparse
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))

from loopfuzz.cases.case_tool import check_files, generate, write_program  # noqa: E402
from loopfuzz.output.standalone import matches, run_program  # noqa: E402

AGREES, DISAGREES, NOT_RUN = "agrees", "disagrees", "not run"
BATCH_SIZE = 12
# Some lowerings hang, and again in each half of their batch.
LOWERING_SECONDS = 3
Agreement = tuple[Path, str, str]


def output_of(case: Path) -> Path:
    return case.with_suffix(".out")


@dataclass(frozen=True)
class Batch:
    program: Path
    side: str
    is_unusual: bool
    has_outputs: bool

    def write(self, cases: list[Path]) -> Any:
        outputs = [output_of(case) for case in cases if self.has_outputs]
        return write_program(cases, self.program, outputs,
                             [f"--trial={self.side}", f"--unusual={self.is_unusual:d}"])

    def check_alone(self, case: Path) -> Agreement:
        plan = self.write([case])
        expected = plan["cases"][0]["right"]
        first_failure = ""
        # The second lowering is for layouts that are not strided.
        for pipeline in plan["right_pipelines"][:2]:
            run = run_program(self.program, pipeline, plan["entry_point"], LOWERING_SECONDS)
            if run.lowered and not run.failure and matches(expected, run.output):
                return case, AGREES, ""
            if run.lowered:
                shutil.copy(self.program, case.with_suffix(".program"))
                return case, DISAGREES, (f"the {self.side} should print:\n{expected}\n"
                                         f"but prints:\n{run.failure or run.output}")
            first_failure = first_failure or run.failure
        cause = first_failure.split("error: ")[-1][:60]
        return case, NOT_RUN, f"stock MLIR cannot lower it: {cause}"

    def check(self, cases: list[Path]) -> Iterator[Agreement]:
        """Runs the cases as one program, or in halves if that fails."""
        plan = self.write(cases) if cases else {"cases": []}
        runnable = {}
        for case, part in zip(cases, plan["cases"]):
            if part["obstacle"]:
                yield case, NOT_RUN, part["obstacle"]
            else:
                runnable[case] = part["right"]
        if len(runnable) <= 1:
            yield from map(self.check_alone, runnable)
            return
        run = run_program(self.program, plan["right_pipelines"][0], plan["entry_point"],
                          LOWERING_SECONDS)
        if run.failure:
            rest = list(runnable)
            yield from self.check(rest[:len(rest) // 2])
            yield from self.check(rest[len(rest) // 2:])
            return
        outputs = run.output.split(plan["separator"])
        for (case, expected), output in zip(runnable.items(), outputs[:-1], strict=True):
            yield (case, AGREES, "") if matches(expected, output) else self.check_alone(case)


def check_passes(cases: list[Path], passes: list[str], program: Path,
                 is_unusual: bool) -> Iterator[Agreement]:
    """Runs each input and then, if that agrees, its output."""
    changed = []
    for case, outcome in zip(cases, check_files(cases, quick=True)):
        if outcome.pass_name not in passes or outcome.kind in ("declined", "unchanged"):
            yield case, NOT_RUN, "the pass declines it, or leaves it alone"
        elif outcome.is_finding:
            yield case, DISAGREES, outcome.detail
        else:
            case.write_text(outcome.case)
            output_of(case).write_text(outcome.output)
            changed.append(case)
    inputs = list(Batch(program, "input", is_unusual, True).check(changed))
    yield from (agreement for agreement in inputs if agreement[1] != AGREES)
    yield from Batch(program, "output", is_unusual, True).check(
        [case for case, agreement, _ in inputs if agreement == AGREES])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000, help="how many programs to run")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pass", dest="passes", action="append", default=[], metavar="NAME")
    parser.add_argument("--keep", type=Path, help="a folder for the cases that disagree")
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    reasons: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as name:
        folder, program = Path(name, "cases"), Path(name, "program.mlir")
        # Some programs cannot run on a CPU, so more are made than are needed.
        generate(folder, [f"--count={3 * options.count}", f"--seed={options.seed}",
                          *(f"--pass={name}" for name in options.passes)])
        cases, is_unusual = sorted(folder.glob("*.mlir")), False
        while cases and tally[AGREES] + tally[DISAGREES] < options.count:
            batch, cases, is_unusual = cases[:BATCH_SIZE], cases[BATCH_SIZE:], not is_unusual
            for case, agreement, detail in (
                    check_passes(batch, options.passes, program, is_unusual) if options.passes
                    else Batch(program, "input", is_unusual, False).check(batch)):
                tally[agreement] += 1
                if agreement == NOT_RUN:
                    reasons[detail] += 1
                elif agreement == AGREES:
                    tally["  on special values"] += is_unusual
                    if options.passes:
                        tally["  of " + case.stem.partition("-")[2]] += 1
                else:
                    print(f"{case.name} disagrees: {detail}\n", flush=True)
                    for kept in folder.glob(f"{case.stem}.*") if options.keep else []:
                        options.keep.mkdir(parents=True, exist_ok=True)
                        shutil.copy(kept, options.keep)
    others = sorted(tally.keys() - {AGREES, DISAGREES, NOT_RUN})
    for agreement in AGREES, *others, DISAGREES, NOT_RUN:
        print(f"{agreement}: {tally[agreement]}")
    for reason, count in reasons.most_common():
        print(f"  {count:5} {reason}")
    return 1 if tally[DISAGREES] else 0


if __name__ == "__main__":
    sys.exit(main())
