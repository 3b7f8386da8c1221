"""loopfuzz gate: does this change make MLIR worse?"""

import os
import signal
import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from loopfuzz.builds import installation
from loopfuzz.builds.mlir import mlir_of, source_tree
from loopfuzz.cases import passes
from loopfuzz.cases.case_tool import Build
from loopfuzz.commands import options
from loopfuzz.commands.patching import refuse_unreadable
from loopfuzz.console.status import say
from loopfuzz.errors import UserError
from loopfuzz.files import refuse_to_overwrite
from loopfuzz.gate.build_pair import BuildPair
from loopfuzz.gate.lines import ChangedLines
from loopfuzz.gate.lit_tests import run_lit_tests
from loopfuzz.gate.mlir_tests import passes_defined_in
from loopfuzz.gate.own_tree import gate_own_tree
from loopfuzz.gate.result import GateResult
from loopfuzz.gate.two_builds import TwoBuildGate
from loopfuzz.gate.work import Work
from loopfuzz.patches.change import TESTS, Change, read_tree
from loopfuzz.patches.patch import apply_patch, read_patch_file
from loopfuzz.patches.rebuild import Rebuild
from loopfuzz.regressions.known import read_known
from loopfuzz.tools import BUILD, IS_CUSTOM, has_assertions


def add_arguments(parser: ArgumentParser) -> None:
    change = parser.add_mutually_exclusive_group()
    change.add_argument("--patch", metavar="FILE",
                        help="a diff of llvm-project or a mail that holds one; - is standard input")
    change.add_argument("--llvm-src", type=Path, metavar="DIR", help="a changed llvm-project tree")
    options.add_opt(change)
    parser.add_argument("--base-opt", type=options.program, metavar="TOOL",
                        help="the unchanged tool to compare --opt with")
    parser.add_argument("--lit-tests", type=Path, metavar="DIR",
                        help="the mlir/test folder of the tree that --opt was built from")
    parser.add_argument("--allow-loss", action="append", default=[], metavar="PASS",
                        help="this pass is meant to stop transforming most of what it did; may be "
                             "given more than once")
    options.add_time(parser, "2m")
    parser.add_argument("--json", action="store_true", help="print the verdict as one object")
    parser.add_argument("--out", type=Path, metavar="DIR",
                        help="where the findings' tests go (default: a new temporary folder)")
    options.add_ci_results(parser)
    options.add_passes(parser)
    options.add_jobs_and_seed(parser)
    options.add_regressions(parser)
    options.add_corpus(parser)


def _gate_change(change: Change, work: Work, result: GateResult) -> None:
    result.notes += change.notes
    if not change.edits:
        result.notes.append("No code changes, only comments, spacing, tests or docs at most, so "
                            "there was nothing to build or to fuzz.")
        builds = BuildPair(Build(), Build())
        TwoBuildGate(work, result, builds).run_regressions()
        run_lit_tests(source_tree() / TESTS, change, (), builds, work, result)
        return
    rebuild = Rebuild(change.edits, work.scratch, work.jobs)
    say(f"Rebuilding {', '.join(rebuild.units)}")
    changed, unchanged = rebuild.build_pair()
    lines = ChangedLines(rebuild, work.scratch)
    two_builds = TwoBuildGate(work, result, BuildPair(changed, unchanged, lines.lines_file))
    two_builds.run()
    result.lines = lines.measure()
    if not result.new:
        touched = two_builds.touched_passes() | (set() if work.narrowed else passes_defined_in(
            source_tree(), [edit.old or "" for edit in change.edits]) - work.passes.keys())
        run_lit_tests(source_tree() / TESTS, change, touched, two_builds.builds, work, result)
    if not result.lines.is_tested and not result.untested:
        result.untested = (
            "no case reached the change, so it is untested. Give a longer --time, add a case that "
            "reaches it with `loopfuzz corpus add`, or add its pass to the catalog.")


def _find_missing(tool: Path, names: Collection[str], result: GateResult) -> dict[str, str]:
    missing = passes.find_refusals(tool, names)
    if missing:
        result.notes.append(f"{tool} does not run {', '.join(missing)}.")
    return missing


def _gate_tools(tool: Path, base: Path, tests: Path | None, work: Work, result: GateResult) -> None:
    unsupported = _find_missing(base, work.passes, result)
    names = [name for name in work.passes if name not in unsupported]
    if not names:
        raise UserError(f"{base} runs none of the passes: {next(iter(unsupported.values()))}")
    gone = _find_missing(tool, names, result)
    if len(gone) == len(names) and not all(why.startswith("unknown pass") for why in gone.values()):
        raise UserError(f"{tool} runs none of the passes: {next(iter(gone.values()))}")
    work = replace(work, passes={name: work.passes[name] for name in names if name not in gone})
    builds = BuildPair(Build(tool=tool), Build(tool=base))
    TwoBuildGate(work, result, builds).run(gone)
    # An installation has no source of MLIR.
    if not tests and not ((BUILD / "CMakeCache.txt").exists() and mlir_of().is_instrumented):
        result.notes.append("MLIR's lit tests were not run: give --lit-tests.")
    elif not result.new:
        run_lit_tests(tests or source_tree() / TESTS, Change(), names, builds, work, result)
        if result.new and not tests:
            result.notes.append("If the change updates these tests, give its own as --lit-tests.")
    if has_assertions(tool) != has_assertions(base):
        result.notes.append("Only one of the tools has assertions, so a crash may be hidden in "
                            "the other.")


def run(arguments: Namespace) -> int:
    if bool(arguments.opt) != bool(arguments.base_opt):
        raise UserError("--opt and --base-opt go together: the changed tool and the unchanged one")
    if arguments.lit_tests and not (arguments.opt and arguments.lit_tests.is_dir()):
        raise UserError("--lit-tests goes with --opt, and names a folder")
    if not arguments.regressions.is_dir():
        raise UserError(f"{arguments.regressions} is not a folder of regressions")
    if arguments.patch is not None:
        refuse_unreadable(arguments.patch)
    for report in arguments.junit, arguments.markdown:
        if report:
            refuse_to_overwrite(arguments.patch or "", report)
    if arguments.llvm_src:
        os.stat(arguments.llvm_src)
    if arguments.allow_loss:
        passes.select(arguments.allow_loss)
    catalog = passes.select(arguments.passes)
    if arguments.patch is not None or arguments.llvm_src:
        installation.continue_in_full_build()
    options.note_if_missing("--corpus", arguments.corpus)
    if arguments.out:
        arguments.out.mkdir(parents=True, exist_ok=True)
    result = GateResult(arguments.out, read_known(arguments.regressions))
    # A cancelled CI job, too, has its processes stopped and its scratch folder removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    say(f"Gating with seed {arguments.seed}")
    with tempfile.TemporaryDirectory(prefix="loopfuzz-") as scratch:
        work = Work(catalog, bool(arguments.passes) or IS_CUSTOM, arguments.regressions,
                    arguments.corpus, arguments.time, arguments.jobs, arguments.seed,
                    Path(scratch).resolve(), arguments.allow_loss)
        if arguments.patch is not None:
            patch = read_patch_file(arguments.patch)
            _gate_change(apply_patch(patch, source_tree()), work, result)
        elif arguments.llvm_src:
            _gate_change(read_tree(arguments.llvm_src, source_tree()), work, result)
        elif arguments.opt:
            _gate_tools(arguments.opt, arguments.base_opt, arguments.lit_tests, work, result)
        else:
            gate_own_tree(work, result)

    print(result.as_json() if arguments.json else result.as_text(), flush=True)
    result.write_for_ci(arguments.junit, arguments.markdown)
    if result.untested and not result.fails:
        raise UserError(result.untested)
    return 1 if result.fails else 0
