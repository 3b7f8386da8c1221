"""Runs the candidates of a report, and says how each had to be run."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import starmap
from pathlib import Path

from loopfuzz.builds.mlir import mlir_of
from loopfuzz.cases import case_tool
from loopfuzz.cases.case_tool import Build
from loopfuzz.cases.outcome import FINDING_KINDS, HARMLESS_KINDS, Outcome
from loopfuzz.errors import UserError
from loopfuzz.reports import Candidate, update_syntax
from loopfuzz.tools import BUILD, llvm_tool

_NEEDS_TEST_TOOL = re.compile(
    r"unknown pass '[^']*\btest\b|[Dd]ialect [`'\"]test['\"]|[`'\"!#]test\.")
# What is no finding, from best to worst.
_RANKS = (*HARMLESS_KINDS, "bad-input")
_OWN_TOOLS = re.compile(r"(mlir|loopfuzz)(-opt)?(-\d+)?(\.exe)?$")


@dataclass(frozen=True)
class Attempt:
    candidate: Candidate
    build: Build
    outcome: Outcome
    notes: tuple[str, ...] = ()

    @property
    def tool(self) -> Path | None:
        return self.build.tool

    @property
    def ran(self) -> bool:
        return self.outcome.kind != "bad-input"

    def describe_problem(self) -> str:
        if self.candidate.problem:
            return self.candidate.problem
        problem, detail = self.outcome.problem, self.outcome.detail
        if problem == "unknown-pass" and re.search(r"(^|[(,])\s*-", self.candidate.pipeline):
            return f"{detail}; --pipeline takes names without dashes, as in 'cse,canonicalize'"
        if problem in ("pipeline-syntax", "pass-options"):
            return f"{detail} ({self.candidate.pipeline_origin})"
        if self.outcome.lacks_pass:
            return f"{detail}; give other passes with --pipeline, or another tool with --opt"
        return f"the IR at {self.candidate.origin} cannot be read: {detail}"


def _describe_uninstrumented(name: str, stock_kind: str | None) -> str:
    said = (f"{name} is outside the instrumented set, so its own code runs without assertions and "
            "sanitizers." if mlir_of().is_instrumented else f"{name} ran on {mlir_of()}.")
    if stock_kind is None:
        return said
    if stock_kind in FINDING_KINDS:
        return f"{said} Stock mlir-opt ran it too, and only there does it fail."
    return f"{said} Stock mlir-opt " + (
        "refused it." if stock_kind in ("declined", "bad-input") else "ran it too, with no crash.")


def _stock_beside(build: Build) -> Path | None:
    """A user's own build of MLIR need not have an mlir-opt, and a patch is not in it."""
    has_stock = (BUILD / "llvm-bin" / "mlir-opt").exists()
    return llvm_tool("mlir-opt") if has_stock and build.is_built_in else None


def _check_in_batches(candidates: Sequence[Candidate], build: Build) -> dict[Candidate, Outcome]:
    """The outcomes that need no process of their own, at one process for each pipeline."""
    groups: dict[str, list[Candidate]] = {}
    for candidate in candidates:
        if not candidate.problem:
            groups.setdefault(candidate.pipeline, []).append(candidate)
    return {candidate: outcome for pipeline, group in groups.items() if len(group) > 1
            for candidate, outcome in zip(group, case_tool.check_texts(
                (candidate.placed_ir for candidate in group), pipeline, build,
                _stock_beside(build)), strict=True)
            if outcome.kind in _RANKS}


def _check_ahead(candidates: Sequence[Candidate], build: Build) -> dict[Candidate, Outcome]:
    """In batches: the candidates, then in today's syntax those that could not be read."""
    batched = _check_in_batches(candidates, build)
    updated = [update_syntax(candidate) for candidate, outcome in batched.items()
               if outcome.kind == "bad-input"]
    return batched | _check_in_batches(
        [candidate for candidate in updated if candidate not in batched], build)


def attempt_all(candidates: Sequence[Candidate], builds: Sequence[Build],
                seconds_to_sign: int) -> list[list[Attempt]]:
    """For each build, its attempt at each candidate."""
    runs: list[list[Attempt]] = [[] for _ in builds]
    for build, run in zip(builds, runs):
        batched = _check_ahead(candidates, build)
        for candidate in candidates:
            run.append(_attempt(candidate, build, batched, seconds_to_sign))
            # Signing takes a reduction, and only the first finding speaks for the report.
            if run[-1].outcome.is_finding:
                seconds_to_sign = 0
    return runs


def _attempt(candidate: Candidate, build: Build, batched: dict[Candidate, Outcome],
             seconds_to_sign: int) -> Attempt:
    def run(candidate: Candidate) -> Attempt:
        outcome = batched.get(candidate) or case_tool.check(
            candidate.placed_ir, candidate.pipeline, build, seconds_to_sign, _stock_beside(build))
        failing = Build(tool=_stock_beside(build)) if outcome.only_on_stock else build
        return Attempt(candidate, failing, outcome,
                       tuple(starmap(_describe_uninstrumented, outcome.uninstrumented.items())))

    if candidate.problem:
        return Attempt(candidate, build, Outcome("bad-input"))
    result = run(candidate)
    if not result.ran and (updated := update_syntax(candidate)) != candidate:
        result = run(updated)

    if not result.ran and build.is_built_in and _NEEDS_TEST_TOOL.search(result.outcome.detail):
        stock = llvm_tool("mlir-opt")
        return replace(_attempt(candidate, Build(tool=stock), {}, seconds_to_sign), notes=(
            f"The test passes and the test dialect are not built in, so {stock} ran instead.",))
    if result.outcome.kind == "internal":
        raise UserError(f"loopfuzz itself crashed, which is no fault of MLIR:\n"
                        f"{result.outcome.detail}")
    if result.ran and not build.tool and candidate.tool and not _OWN_TOOLS.match(candidate.tool):
        return replace(result, notes=(
            *result.notes,
            f"loopfuzz's {result.candidate.pipeline} ran in place of {candidate.tool}'s; "
            "--opt runs that tool itself.",))
    return result


def choose(attempts: Sequence[Attempt]) -> Attempt:
    """The attempt that speaks for the others: the first finding, else the first of the worst."""
    return max(attempts, key=lambda entry: (
        bool(entry.outcome.introduced),
        len(_RANKS) if entry.outcome.is_finding else _RANKS.index(entry.outcome.kind)))


def describe_source(entry: Attempt) -> str:
    candidate = entry.candidate
    return "\n".join([f"IR:        {candidate.origin}",
                      f"pipeline:  {candidate.pipeline} ({candidate.pipeline_origin})",
                      *(f"note:      {note}" for note in candidate.notes + entry.notes)])
