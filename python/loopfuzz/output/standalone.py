"""Shows what a case does with stock mlir-opt and mlir-runner alone."""

import shlex
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from loopfuzz.cases.case_tool import write_program
from loopfuzz.cases.outcome import Outcome
from loopfuzz.files import write_whole
from loopfuzz.regressions import lit_text
from loopfuzz.tools import llvm_tool

LOWERING_SECONDS = 60
RUN_SECONDS = 10


@dataclass(frozen=True)
class Run:
    """One lowering of a program, and its run."""

    command: str
    lowered: bool
    output: str = ""
    failure: str = ""
    """How it failed, if it did."""


@dataclass(frozen=True)
class Runner:
    """A standalone program. Its commands run in the program's folder."""

    shows: bool
    """Both commands were run, and the second one went wrong as the interpreter said."""
    reason: str = ""
    """Why it shows no fault."""
    evidence: str = ""
    """What the interpreter saw."""
    right_command: str = ""
    right_output: str = ""
    wrong_command: str = ""
    wrong_output: str = ""


def _call(command: list[str], folder: Path, text: str, seconds: int) -> tuple[str, str]:
    """Runs a stock tool, and returns its output and how it failed."""
    try:
        result = subprocess.run(
            [llvm_tool(command[0]), *command[1:]], input=text, cwd=folder, timeout=seconds,
            capture_output=True, text=True, errors="replace")
    except subprocess.TimeoutExpired:
        return "", f"{command[0]} does not end within {seconds} seconds"
    if result.returncode < 0:
        return result.stdout, f"{command[0]} dies of signal {-result.returncode}"
    if result.returncode:
        return result.stdout, f"{command[0]} fails: " + result.stderr.strip().partition("\n")[0]
    return result.stdout, ""


def run_program(program: Path, pipeline: str, entry_point: str,
                lowering_seconds: int = LOWERING_SECONDS) -> Run:
    """Lowers the program with the pipeline, and runs it."""
    # Lowering scf.for in a memref.alloca_scope is invalid until the scope is lowered too.
    unverified = ["--verify-each=false"] if "alloca_scope" in program.read_text() else []
    lower = ["mlir-opt", f"./{program.name}", *unverified, f"--pass-pipeline={pipeline}"]
    run = ["mlir-runner", "-e", entry_point, "--entry-point-result=void"]
    lowered, failure = _call(lower, program.parent, "", lowering_seconds)
    if failure:
        return Run(shlex.join(lower), lowered=False, failure=failure)
    if "@memrefCopy" in lowered or "bf16" in lowered:
        library = llvm_tool("mlir-runner").parents[1] / "lib"
        run += [f"--shared-libs={path}"
                for path in sorted(library.glob("libmlir_c_runner_utils.*"))[:1]]
    output, failure = _call(run, program.parent, lowered, RUN_SECONDS)
    started = not failure.startswith("mlir-runner fails")
    if failure and started:
        # The runner may have died while it compiled the program.
        _, problem = _call(["mlir-translate", "--mlir-to-llvmir"], program.parent, lowered,
                           LOWERING_SECONDS)
        started, failure = not problem, problem or failure
    return Run(f"{shlex.join(lower)} | {shlex.join(run)}", started, output.strip(), failure)


def matches(expected: str, output: str) -> bool:
    """Whether a program printed what the interpreter expects, in which `?` is anything."""
    wanted, printed = expected.split(), output.replace("-nan", "nan").split()
    return len(wanted) == len(printed) and all(a in ("?", b) for a, b in zip(wanted, printed))


def _find_route(program: Path, pipelines: list[str], entry_point: str,
                accepts: Callable[[Run], bool]) -> tuple[Run | None, str]:
    """The first run that is accepted, or else what came of the best try."""
    tries: list[Run] = []
    for pipeline in pipelines:
        run = run_program(program, pipeline, entry_point)
        if run.lowered and accepts(run):
            return run, ""
        tries.append(run)
    best = max(tries, key=lambda run: run.lowered)
    return None, best.failure or "it prints something else"


def _check(program: Path, plan: Any) -> Runner:
    case, entry_point = plan["cases"][0], plan["entry_point"]
    evidence = case["detail"]
    if case["obstacle"]:
        return Runner(False, case["obstacle"], evidence)

    def is_right(run: Run) -> bool:
        return not run.failure and matches(case["right"], run.output)

    def is_wrong(run: Run) -> bool:
        # Where the pass's output is undefined, anything but the right output shows it.
        return not is_right(run) and (case["wrong"] is None or matches(case["wrong"], run.output))

    right, why = _find_route(program, plan["right_pipelines"], entry_point, is_right)
    if right is None:
        return Runner(False, f"no stock lowering gives the right output: {why}", evidence)
    if not case["symptom"]:
        return Runner(False, "the interpreter sees no fault", "", right.command, right.output)
    wrong = None
    if plan["wrong_pipelines"]:
        wrong, why = _find_route(program, plan["wrong_pipelines"], entry_point, is_wrong)
    if wrong is None:
        return Runner(False, f"no stock lowering after the pass shows the fault: {why}", evidence,
                      right.command, right.output)
    return Runner(True, "", evidence, right.command, right.output, wrong.command,
                  wrong.failure or wrong.output)


def _header(runner: Runner) -> str:
    sections = [
        ("The interpreter's evidence:", runner.evidence),
        ("mlir-runner shows no fault:", runner.reason),
        ("Right, without the pass:", runner.right_command),
        ("It prints:", runner.right_output),
        ("Wrong, with the pass:", runner.wrong_command),
        ("It gives:", runner.wrong_output),
    ]
    lines = ["Written by loopfuzz. Run the commands in this file's folder."]
    for title, text in sections:
        if text:
            lines += ["", title, *(f"  {line}" for line in text.splitlines())]
    return lit_text.as_comment("\n".join(lines)) + "\n"


def emit_runner(case: Path, output_ir: Path | None, destination: Path) -> Runner:
    """Writes a standalone program for a case, with checked commands in its header.

    `output_ir` holds what the case's pass makes of it. Without it, the program only shows what
    the input does.
    """
    plan = write_program([case], destination, [output_ir] if output_ir else [])
    runner = _check(destination, plan)
    program = destination.read_text() if plan["cases"][0]["has_call"] else ""
    write_whole(destination, _header(runner) + lit_text.as_ir(program))
    return runner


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
