"""Runs what a report holds, and says how it had to be run."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from loopfuzz import cases
from loopfuzz.cases import HARMLESS_KINDS, Outcome
from loopfuzz.errors import UserError
from loopfuzz.reports import Candidate, carry_forward
from loopfuzz.tools import llvm_tool

_NEEDS_TEST_TOOL = re.compile(
    r"unknown pass '[^']*\btest\b|[Dd]ialect [`'\"]test['\"]|[`'\"!#]test\.")
_OWN_TOOLS = re.compile(r"(mlir|loopfuzz)(-opt)?(-\d+)?(\.exe)?$")


@dataclass(frozen=True)
class Attempt:
    candidate: Candidate
    tool: Path | None
    outcome: Outcome
    notes: tuple[str, ...] = ()

    @property
    def ran(self) -> bool:
        return self.outcome.kind != "bad-input"

    def describe_problem(self) -> str:
        if self.candidate.problem:
            return self.candidate.problem
        problem = self.outcome.detail
        if problem.startswith("unknown pass '-"):
            return f"{problem}; --pipeline takes names without dashes, as in 'cse,canonicalize'"
        if self.outcome.lacks_pass:
            return f"{problem}; give other passes with --pipeline, or another tool with --opt"
        if problem.startswith("the pipeline is") or "' is not a pipeline" in problem:
            return f"{problem} ({self.candidate.pipeline_origin})"
        return f"the IR at {self.candidate.origin} cannot be read: {problem}"


def attempt(candidate: Candidate, tool: Path | None, may_switch_tool: bool = True,
            seconds_to_sign: int = 0) -> Attempt:
    def run(candidate: Candidate) -> Attempt:
        return Attempt(candidate, tool, cases.check(candidate.placed_ir, candidate.pipeline, tool,
                                                    seconds_to_sign))

    if candidate.problem:
        return Attempt(candidate, tool, Outcome("bad-input"))
    result = run(candidate)
    if not result.ran and (carried := carry_forward(candidate)) != candidate:
        result = run(carried)

    if not result.ran and not tool and may_switch_tool and _NEEDS_TEST_TOOL.search(
            result.outcome.detail):
        stock = llvm_tool("mlir-opt")
        return replace(attempt(candidate, stock, False, seconds_to_sign), notes=(
            f"The test passes and the test dialect are not built in, so {stock} ran instead.",))
    if result.outcome.kind == "internal":
        raise UserError(f"loopfuzz itself crashed, which is no fault of MLIR:\n"
                        f"{result.outcome.detail}")
    if result.ran and not tool and candidate.tool and not _OWN_TOOLS.match(candidate.tool):
        return replace(result, notes=(
            f"loopfuzz's {result.candidate.pipeline} ran in place of {candidate.tool}'s; "
            "--opt runs that tool itself.",))
    return result


def choose(attempts: list[Attempt]) -> Attempt:
    """The attempt that speaks for the report: the first finding, else the first of the worst."""
    def rank(entry: Attempt) -> int:
        ranks = (*HARMLESS_KINDS, "bad-input")
        return len(ranks) if entry.outcome.is_finding else ranks.index(entry.outcome.kind)

    return max(attempts, key=rank)


def choose_runnable(attempts: list[Attempt]) -> Attempt:
    best = choose(attempts)
    if not best.ran:
        raise UserError("\n".join(dict.fromkeys(entry.describe_problem() for entry in attempts)))
    return best


def describe_source(entry: Attempt) -> str:
    candidate = entry.candidate
    return "\n".join([f"IR:        {candidate.origin}",
                      f"pipeline:  {candidate.pipeline} ({candidate.pipeline_origin})",
                      *(f"note:      {note}" for note in candidate.notes + entry.notes)])
