"""The independent check of an outcome: a standalone program for stock mlir-runner."""

import tempfile
from pathlib import Path

from loopfuzz.cases import Outcome
from loopfuzz.standalone import Runner, emit_runner


def write_runner(outcome: Outcome, destination: Path) -> Runner:
    with tempfile.TemporaryDirectory() as scratch:
        case, output = Path(scratch, "case.mlir"), Path(scratch, "output.mlir")
        case.write_text(outcome.case, encoding="utf-8")
        output.write_text(outcome.output, encoding="utf-8")
        return emit_runner(case, output if outcome.output else None, destination)


def describe_runner(runner: Runner, destination: Path) -> str:
    if not runner.shows:
        return f"runner:    {destination} shows no fault: {runner.reason}"
    return (f"runner:    {destination} shows the fault; in its folder,\n"
            f"    right: {runner.right_command}\n    wrong: {runner.wrong_command}")
