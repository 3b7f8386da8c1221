"""loopfuzz repro: says what a case, a .mlir file or an issue report does."""

import json
import sys
import textwrap
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from loopfuzz.builds.mlir import mlir_of
from loopfuzz.cases import base, case_tool
from loopfuzz.cases.case_tool import Build
from loopfuzz.cases.outcome import FINDING_KINDS, HARMLESS_KINDS, Outcome
from loopfuzz.commands import options
from loopfuzz.commands.patching import build_patched, read_patch
from loopfuzz.errors import UserError
from loopfuzz.files import refuse_to_overwrite
from loopfuzz.output.ir_diff import describe_change
from loopfuzz.regressions.known import Known, read_known
from loopfuzz.reports import read_report
from loopfuzz.reproduction import attempts, history
from loopfuzz.reproduction.attempts import Attempt
from loopfuzz.reproduction.matching import describe_match
from loopfuzz.reproduction.runs import reproduce
from loopfuzz.tools import has_assertions

_SECONDS_TO_SIGN = 30


def add_arguments(parser: ArgumentParser) -> None:
    options.add_report(parser)
    changed = parser.add_mutually_exclusive_group()
    options.add_opt(changed)
    options.add_patch(changed)
    options.add_base(parser)
    parser.add_argument("--json", action="store_true", help="print the verdict as one object")
    parser.add_argument("--all-versions", action="store_true",
                        help="also try every installed or cached MLIR, and say which first fails")
    parser.add_argument("--emit-runner", type=Path, metavar="OUT.mlir",
                        help="write a program that shows the result on stock mlir-runner")
    parser.add_argument("--expect", choices=FINDING_KINDS + HARMLESS_KINDS, metavar="KIND",
                        help="exit with 0 for this kind, else with 1; one of %(choices)s")
    options.add_regressions(parser)


def _describe_passes(outcome: Outcome) -> str:
    lines = [": ".join(filter(None, [step["pass"], step["kind"], step.get("why", "").strip()]))
             .replace("\n", "\n    ") for step in outcome.passes]
    lines += [f"{name}: not run, since {outcome.passes[-1]['pass']} stopped the pipeline"
              for name in outcome.unreached]
    return "passes:    " + textwrap.indent("\n".join(lines), " " * 11).lstrip()


def _describe_outcome(entry: Attempt, build: Build, known: Known) -> str:
    outcome = entry.outcome
    if not entry.ran:
        return f"not run:   {entry.describe_problem()}"
    lines = [_describe_passes(outcome), f"kind:      {outcome.kind}"]
    if outcome.is_finding:
        lines.append(f"pass:      {outcome.pass_name}")
        lines += [f"signature: {outcome.signature}"] if outcome.signature else []
        lines += [outcome.culprit.describe()] if outcome.culprit else []
        lines.append(f"input:     {'' if outcome.input_defined else 'not shown to be '}defined")
        if outcome.introduced is not None:
            lines.append(f"base:      {outcome.on_base}, so the finding is "
                         f"{'' if outcome.introduced else 'not '}introduced")
    elif entry.tool and not has_assertions(entry.tool):
        lines.append(f"note:      A crash is not reproduced, but {entry.tool.name} reports no "
                     "assertions, so it may only be hidden.")
    lines += describe_match(outcome, build, known)
    if outcome.detail and outcome.kind in (*FINDING_KINDS, "clean"):
        lines.append(textwrap.indent(outcome.detail.rstrip(), "    "))
    if outcome.is_finding and (change := describe_change(outcome)):
        lines.append(change)
    return "\n".join(lines)


def _as_json(entry: Attempt) -> dict[str, object]:
    outcome = entry.outcome
    return {"kind": outcome.kind if entry.ran else None,
            "pass": outcome.pass_name or None, "signature": outcome.signature,
            "culprit": outcome.culprit and outcome.culprit.as_json(),
            "input_defined": outcome.input_defined if outcome.is_finding else None,
            "detail": outcome.detail if entry.ran else entry.describe_problem(),
            "introduced": outcome.introduced, "mlir": None if entry.tool else str(mlir_of()),
            "passes": outcome.passes, "passes_not_run": outcome.unreached,
            "ir": entry.candidate.origin, "pipeline": entry.candidate.pipeline,
            "tool": entry.tool and str(entry.tool), "notes": entry.candidate.notes + entry.notes}


def _check_on_base(entry: Attempt, other: Path) -> Attempt:
    if not entry.outcome.is_finding:
        return entry
    answer = case_tool.check_on_base(entry.outcome.case, entry.build, base.as_build(other))
    gap = (answer.introduced and answer.kind == "crash"
           and base.describe_blind_spot(other, entry.tool))
    return replace(entry, notes=(*entry.notes, *([gap] if gap else [])), outcome=replace(
        entry.outcome, introduced=bool(answer.introduced), on_base=answer.on_base))


def _emit_runner(entry: Attempt, destination: Path, source: str) -> str:
    from loopfuzz.output.standalone import describe_runner, write_runner

    refuse_to_overwrite(source, destination)
    return describe_runner(write_runner(entry.outcome, destination), destination)


def run(arguments: Namespace) -> int:
    if arguments.base:
        base.as_build(arguments.base)
    if arguments.patch is not None and (arguments.all_versions or arguments.emit_runner):
        raise UserError("--all-versions and --emit-runner run tools that lack the patch, so they "
                        "do not go with --patch")
    patch = None if arguments.patch is None else read_patch(arguments.patch, arguments.file)
    candidates = read_report(arguments.file, arguments.pipeline)
    build = Build(tool=arguments.opt) if patch is None else build_patched(patch)
    others = history.find_versions() if arguments.all_versions else {}
    reproduction = reproduce(candidates, [build, *(Build(tool=tool) for tool in others.values())],
                             _SECONDS_TO_SIGN)
    reproduction.require_a_run()
    tried, *runs = reproduction.runs
    if arguments.base:
        tried[:] = [_check_on_base(entry, arguments.base) for entry in tried]
    versions = dict(zip(others, map(attempts.choose, runs)))

    text_stream = sys.stderr if arguments.json else sys.stdout
    has_finding = any(entry.outcome.is_finding for entry in tried)
    known = read_known(arguments.regressions) if has_finding else Known()
    for number, entry in enumerate(tried, 1):
        if len(tried) > 1:
            print(f"Candidate {number} of {len(tried)}", file=text_stream)
        print(attempts.describe_source(entry), file=text_stream)
        print(_describe_outcome(entry, build, known), file=text_stream)
        print(end="\n" if len(tried) > 1 or versions else "", file=text_stream)
    answer = {}
    if versions:
        rows = {arguments.opt.name if arguments.opt else "built-in": attempts.choose(tried)}
        for name, entry in (rows := rows | versions).items():
            print(f"{name:14} {history.describe_attempt(entry)}", file=text_stream)
        print(found := history.History.of(rows), file=text_stream)
        answer = {"versions": {name: _as_json(entry) for name, entry in versions.items()},
                  "first_failing": found.first_failing, "first_fixed": found.first_fixed}
    best = reproduction.decide()
    if len(tried) > 1 and not versions:
        print(f"Verdict: {best.outcome.kind} (candidate {tried.index(best) + 1})", file=text_stream)
    if arguments.emit_runner:
        print(_emit_runner(best, arguments.emit_runner, arguments.file), file=text_stream)

    if arguments.json:
        print(json.dumps({
            **_as_json(best),
            **({"candidates": list(map(_as_json, tried))} if len(tried) > 1 else {}),
            **answer}))
    if arguments.expect:
        return int(best.outcome.kind != arguments.expect)
    return int(best.outcome.is_finding)
