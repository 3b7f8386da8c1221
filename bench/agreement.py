#!/usr/bin/python3
"""Checks the interpreter against mlir-runner on generated programs."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))

from loopfuzz.cases import write_program  # noqa: E402
from loopfuzz.standalone import matches, run_program  # noqa: E402
from loopfuzz.tools import built  # noqa: E402

AGREES, DISAGREES, NOT_RUN = "agrees", "disagrees", "not run"
BATCH_SIZE = 12
Verdict = tuple[Path, str, str]


def check_alone(case: Path, program: Path) -> Verdict:
    plan = write_program([case], program)
    expected = plan["cases"][0]["right"]
    first_failure = ""
    # The second lowering is for layouts that are not strided.
    for pipeline in plan["right_pipelines"][:2]:
        run = run_program(program, pipeline, plan["entry_point"])
        if run.lowered and not run.failure and matches(expected, run.output):
            return case, AGREES, ""
        if run.lowered:
            return case, DISAGREES, f"expected:\n{expected}\ngot:\n{run.failure or run.output}"
        first_failure = first_failure or run.failure
    return case, NOT_RUN, "stock MLIR cannot lower it: " + first_failure.split("error: ")[-1][:60]


def check(cases: list[Path], program: Path) -> Iterator[Verdict]:
    """Runs the cases as one program, or in halves if that fails."""
    plan = write_program(cases, program)
    runnable = {}
    for case, part in zip(cases, plan["cases"]):
        if part["obstacle"]:
            yield case, NOT_RUN, part["obstacle"]
        else:
            runnable[case] = part["right"]
    if len(runnable) <= 1:
        yield from (check_alone(case, program) for case in runnable)
        return
    run = run_program(program, plan["right_pipelines"][0], plan["entry_point"])
    if run.failure:
        rest = list(runnable)
        yield from check(rest[:len(rest) // 2], program)
        yield from check(rest[len(rest) // 2:], program)
        return
    outputs = run.output.split(plan["separator"])
    for (case, expected), output in zip(runnable.items(), outputs[:-1], strict=True):
        yield (case, AGREES, "") if matches(expected, output) else check_alone(case, program)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000, help="how many programs to run")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder for the cases that disagree")
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    reasons: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Some programs cannot run on a CPU, so more are made than are needed.
        subprocess.run([built("loopfuzz-case"), "generate", f"--count={3 * options.count}",
                        f"--seed={options.seed}", f"--out={folder / 'cases'}"],
                       check=True, stdout=subprocess.DEVNULL)
        cases = sorted((folder / "cases").glob("*.mlir"))
        while cases and tally[AGREES] + tally[DISAGREES] < options.count:
            batch, cases = cases[:BATCH_SIZE], cases[BATCH_SIZE:]
            for case, verdict, detail in check(batch, folder / "program.mlir"):
                tally[verdict] += 1
                if verdict == NOT_RUN:
                    reasons[detail] += 1
                elif verdict == DISAGREES:
                    print(f"{case.name} disagrees\n{detail}\n", flush=True)
                    if options.keep:
                        options.keep.mkdir(parents=True, exist_ok=True)
                        shutil.copy(case, options.keep)
    for verdict in AGREES, DISAGREES, NOT_RUN:
        print(f"{verdict}: {tally[verdict]}")
    for reason, count in reasons.most_common():
        print(f"  {count:5} {reason}")
    return 1 if tally[DISAGREES] else 0


if __name__ == "__main__":
    sys.exit(main())
