"""loopfuzz reduce: from a case, a .mlir file or an issue report down to a lit test."""

import os
import sys
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from loopfuzz.cases import case_tool
from loopfuzz.cases.case_tool import Build
from loopfuzz.cases.outcome import Outcome
from loopfuzz.commands import options
from loopfuzz.commands.patching import build_patched, read_patch
from loopfuzz.console.status import say, status_line
from loopfuzz.errors import UserError
from loopfuzz.files import refuse_to_overwrite, write_whole
from loopfuzz.regressions.known import read_known
from loopfuzz.regressions.writing import render_script_test, render_test
from loopfuzz.reports import read_report
from loopfuzz.reproduction import attempts
from loopfuzz.reproduction.matching import describe_match
from loopfuzz.reproduction.runs import reproduce


def add_arguments(parser: ArgumentParser) -> None:
    options.add_report(parser)
    interest = parser.add_mutually_exclusive_group()
    options.add_opt(interest)
    interest.add_argument("--test", type=options.program, metavar="SCRIPT",
                          help="keep what makes this script exit with 0")
    options.add_patch(interest, "with --upstream, check for the output of this fix")
    parser.add_argument("-o", "--output", type=Path, metavar="TEST.mlir",
                        help="default: standard output")
    parser.add_argument("--upstream", action="store_true",
                        help="write a test for MLIR's own suite, and the text of an issue")
    options.add_regressions(parser)


def _deliver(text: str, destination: Path | None) -> None:
    if destination:
        write_whole(destination, text)
        say(f"Wrote {destination}")
    else:
        print(text, end="")


def _watch(reduction: Callable[[case_tool.Progress], object]) -> tuple[str, bool]:
    """Shows progress. Returns the smallest case, and whether the reduction ran to its end."""
    smallest = ""
    with status_line(sys.stderr) as show:
        def progress(case: str, ops: int) -> None:
            nonlocal smallest
            smallest = case
            show(f"Reducing: {ops} ops")

        try:
            reduction(progress)
            return smallest, True
        except KeyboardInterrupt:
            if not smallest:
                raise
    say("Interrupted: keeping the smallest case so far")
    return smallest, False


def _reduce_by_script(arguments: Namespace) -> None:
    # The script decides what runs, so the report need not name a pipeline.
    candidate = read_report(arguments.file, arguments.pipeline, needs_pipeline=False)[0]
    if candidate.problem:
        raise UserError(candidate.problem)
    say(f"IR:        {candidate.origin}")
    name = Path(arguments.file).name if os.path.isfile(arguments.file) else "case.mlir"
    with tempfile.TemporaryDirectory() as scratch:
        smallest, _ = _watch(lambda progress: case_tool.reduce_by_script(
            candidate.ir, candidate.pipeline, arguments.test, Path(scratch, name), progress))
    _deliver(render_script_test(smallest or candidate.ir, arguments.test), arguments.output)


def _reduce_finding(arguments: Namespace, issue_path: Path | None) -> None:
    patch = None if arguments.patch is None else read_patch(arguments.patch, arguments.file)
    build = Build(tool=arguments.opt)
    chosen = reproduce(read_report(arguments.file, arguments.pipeline), [build]).decide()
    say(attempts.describe_source(chosen))
    if not chosen.outcome.is_finding:
        raise UserError(f"there is nothing to reduce: the verdict is '{chosen.outcome.kind}'. "
                        f"{chosen.outcome.detail}".strip())
    say(f"blamed:    {chosen.outcome.kind} in {chosen.outcome.pass_name}")

    patched = None if patch is None else build_patched(patch)
    # If the case passes there, so must each smaller one, or it could end at another fault.
    other = patched or (None if build.is_built_in else Build())
    results: list[Outcome] = []

    def reduce(progress: case_tool.Progress) -> None:
        results.append(case_tool.reduce(chosen.outcome.case, chosen.build, progress=progress,
                                        base=other))
        if results[0].kind == "bad-input":
            # Earlier passes have taken the IR past a limit, so it has to be made again.
            results[0] = case_tool.reduce(chosen.candidate.ir, chosen.build, progress=progress,
                                          pipeline=chosen.candidate.pipeline, base=other)

    smallest, finished = _watch(reduce)
    finding = results[0] if finished else replace(chosen.outcome, case=smallest, detail="")
    if finding.kind == "bad-input":
        raise UserError(finding.detail)
    if not finding.is_finding:
        raise UserError(f"the {chosen.outcome.kind} did not recur in a fresh process")
    if finding.signature:
        say(f"signature: {finding.signature}")
    if culprit := case_tool.find_culprit(finding.case, chosen.build) if finished else None:
        say(culprit.describe())
    for line in describe_match(replace(finding, introduced=None), build,
                               read_known(arguments.regressions)):
        say(line)

    if not arguments.upstream:
        # A lit suite has stock mlir-opt on its PATH, on any machine.
        tool = arguments.opt or chosen.tool and Path("mlir-opt")
        _deliver(render_test(finding, tool), arguments.output)
        return
    from loopfuzz.output.upstream import prepare_submission, refuse_to_replace_issue, seal

    finding = replace(case_tool.check(finding.case, build=chosen.build), culprit=culprit)
    test, issue = prepare_submission(finding, chosen.tool, patched)
    say("The test passes with the patch, and fails without it." if patched else
        "Once you have a fix, give it as --patch, for a test that checks the fixed output.")
    _deliver(test, arguments.output)
    if issue_path:
        # Again, since a reduction is long enough for someone to start on the text.
        refuse_to_replace_issue(issue_path)
        _deliver(seal(issue), issue_path)
    print(issue, end="", file=sys.stdout if issue_path else sys.stderr)


def run(arguments: Namespace) -> int:
    output = arguments.output
    issue_path = output.with_suffix(".issue.md") if output and arguments.upstream else None
    for path in output, issue_path:
        if path:
            refuse_to_overwrite(arguments.file, path)
            refuse_to_overwrite(arguments.patch or "", path)
    if issue_path:
        from loopfuzz.output.upstream import refuse_to_replace_issue
        refuse_to_replace_issue(issue_path)
    if arguments.test and arguments.upstream:
        raise UserError("--upstream needs a finding of loopfuzz's own oracles, not --test")
    if arguments.patch is not None and not arguments.upstream:
        raise UserError("--patch names a fix, and goes with --upstream. To reduce a fault that a "
                        "patch brings in, give the loopfuzz-opt that `repro --patch` prints as "
                        "--opt")
    if arguments.test:
        _reduce_by_script(arguments)
    else:
        _reduce_finding(arguments, issue_path)
    return 0
