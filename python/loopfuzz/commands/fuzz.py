"""loopfuzz fuzz: a campaign, then the triage of what it found."""

import hashlib
import signal
import sys
import time
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from loopfuzz.builds.mlir import REFERENCE_VERSION, mlir_of
from loopfuzz.campaign import judging, shards, slurm
from loopfuzz.campaign.folder import Campaign
from loopfuzz.campaign.fuzzing import Plan, fuzz
from loopfuzz.campaign.triage import triage
from loopfuzz.cases import base, case_tool, passes
from loopfuzz.commands import options
from loopfuzz.commands.patching import build_patched, read_patch
from loopfuzz.console.status import say, status_line
from loopfuzz.console.terminal import as_command
from loopfuzz.errors import UserError
from loopfuzz.files import refuse_to_overwrite, write_whole
from loopfuzz.output import ci_results
from loopfuzz.output.listing import list_findings
from loopfuzz.tools import BUILD, CUSTOM, IS_CUSTOM, built

_SECONDS_BETWEEN_SAVES = 5
_TRIAGE_SECONDS_AFTER_INTERRUPT = 5


def add_arguments(parser: ArgumentParser) -> None:
    targets = parser.add_argument("targets", nargs="*", type=options.target, metavar="TARGET",
                                  help=f"any of {', '.join(options.TARGETS)} (default: all)")
    setattr(targets, "completer", lambda **_: options.TARGETS)
    options.add_passes(parser)
    options.add_time(parser, "10m")
    options.add_jobs_and_seed(parser)
    parser.add_argument("--out", type=Path, default="campaign", metavar="DIR",
                        help="the campaign's folder; an old one is resumed (default: %(default)s)")
    parser.add_argument("--empty-corpus", action="store_true", help="do without the seed corpus")
    parser.add_argument("--slurm", type=options.positive, metavar="N",
                        help="run as a Slurm job array of N shards, each with --jobs cores "
                             "(default there: 1)")
    parser.add_argument("--shard", type=options.natural, help=SUPPRESS)
    parser.set_defaults(jobs=None)
    options.add_fail_on_new(parser)
    options.add_ci_results(parser)
    changed = parser.add_mutually_exclusive_group()
    options.add_opt(changed)
    options.add_patch(changed)
    options.add_base(parser)
    options.add_regressions(parser)
    options.add_corpus(parser)


def _select_passes(arguments: Namespace) -> tuple[dict[str, list[str]], list[str]]:
    """Those to fuzz, by target; and those that are left out though they were named."""
    wanted = passes.select(arguments.passes, arguments.targets)
    refusals = passes.find_refusals(arguments.opt, wanted) if arguments.opt else {}
    for name, reason in refusals.items():
        say(f"Leaving out {name}: {reason}")
    selected = passes.by_target({name: wanted[name] for name in wanted if name not in refusals})
    if not selected:
        raise UserError(f"there is no pass to fuzz: {arguments.opt} runs none of them")
    # Few tools have every pass of a target, but one that is named must not be left with none.
    empty_targets = set(arguments.targets) - selected.keys()
    return selected, [name for name in arguments.passes if name not in wanted] + [
        name for name in refusals if name in arguments.passes or wanted[name] in empty_targets]


def _describe_progress(campaign: Campaign, elapsed: float, plan: Plan) -> str:
    summary = campaign.summary
    shares = judging.describe_shares(summary.outcomes())
    failures = len({sample.group for sample in campaign.samples()})
    # A failure becomes a finding only by its reduction, which follows the fuzzing.
    earlier = f"{len(summary.findings)} findings from earlier runs, " if summary.findings else ""
    return (f"{elapsed:.0f}/{plan.seconds:.0f} s: {summary.executions:,} executions, "
            f"{summary.executions / max(summary.cpu_seconds, 1e-9):.0f}/s per core, "
            f"{summary.edges:,} edges, {earlier}"
            f"{failures} kinds of failure to reduce afterwards\n{shares}").rstrip()


def _print_findings(campaign: Campaign) -> None:
    summary, folder = campaign.summary, campaign.folder
    print(list_findings(summary, folder, campaign.known))
    if summary.findings:
        print("Run their tests:",
              as_command([BUILD / "llvm-bin/lit", folder.absolute() / "tests"]))
    for case in summary.internal_errors:
        say(f"loopfuzz itself crashed, which is no fault of MLIR: {folder / case}")
    if waiting := len(campaign.samples()):
        print(f"{waiting} samples are not reduced yet:",
              as_command(["loopfuzz", "fuzz", "--out", folder, "--time", "0",
                          *(["--patch", folder / summary.patch] if summary.patch else []),
                          *(["--fuzzer", BUILD] if IS_CUSTOM else [])]))


def _keep_patch(campaign: Campaign, patch: bytes | None) -> None:
    """The findings are those of one patch, so a campaign has a copy of it, and takes no other."""
    summary, folder = campaign.summary, campaign.folder
    name = None if patch is None else f"patch-{hashlib.sha256(patch).hexdigest()[:16]}.diff"
    if summary.patch and summary.patch != name:
        raise UserError(f"{folder} is a campaign on the patch {folder / summary.patch}: give that "
                        "as --patch, or give this one another --out")
    if patch is None or name is None:
        return
    if not summary.patch and (summary.runs or summary.findings or summary.opt):
        raise UserError(f"{folder} is a campaign without a patch: give this one another --out")
    if not (folder / name).exists():
        write_whole(folder / name, patch)
    summary.patch = name


def _open_campaign(folder: Path, arguments: Namespace) -> Campaign:
    # Without its passes, triage would drop every sample as unconfirmed.
    if (folder / "corpus" / CUSTOM).is_dir() and not IS_CUSTOM:
        raise UserError(f"{folder} is a campaign on another project's passes: give its --fuzzer")
    if arguments.shard is not None:
        shards.require_awaited(folder)
    campaign = Campaign(folder, arguments.regressions)
    if campaign.summary.runs == 0 and arguments.opt:
        campaign.summary.opt = str(arguments.opt)
    if arguments.time > 0 and campaign.tool != arguments.opt:
        raise UserError(f"{folder} is a campaign on {campaign.tool or 'the built-in passes'}: "
                        "give this one another --out")
    return campaign


def _describe_setting(arguments: Namespace) -> None:
    """Says what the campaign will not see."""
    if arguments.base and (gap := base.describe_blind_spot(arguments.base, arguments.opt)):
        say(gap)
    if arguments.opt or mlir_of().choice == str(REFERENCE_VERSION):
        return
    say(f"This is {mlir_of()}.")
    if missing := case_tool.unavailable():
        say(f"It lacks {', '.join(missing)}.")
    if new := passes.find_new():
        say(f"{len(new)} of its passes and options are new and not fuzzed: `loopfuzz catalog` "
            "names them.")


def _fuzz_here(campaign: Campaign, plan: Plan, interrupted: Callable[[], bool]) -> None:
    print(f"{'Resuming' if campaign.summary.runs else 'Starting'} in {campaign.folder}: "
          f"{', '.join(plan.passes_of)}; {plan.jobs} jobs, seed {plan.seed}", flush=True)
    saved = 0.0
    with status_line(sys.stdout) as show:
        def show_fuzzing(elapsed: float) -> None:
            nonlocal saved
            show(_describe_progress(campaign, elapsed, plan))
            if time.monotonic() > saved + _SECONDS_BETWEEN_SAVES:
                campaign.save()
                saved = time.monotonic()

        try:
            fuzz(campaign, plan, interrupted, show_fuzzing)
        except UserError:
            # A scheduler sends its signal to the targets too.
            if not interrupted():
                raise
        finally:
            campaign.save()


def _submit_shards(campaign: Campaign, plan: Plan, count: int) -> None:
    command = [str(built("loopfuzz")), "fuzz", f"--time={plan.seconds:f}", f"--jobs={plan.jobs}",
               f"--seed={plan.seed + campaign.summary.runs * count}",
               f"--corpus={plan.seed_corpus.absolute()}" if plan.seed_corpus else "--empty-corpus",
               *(f"--pass={name}" for name in plan.passes),
               *([f"--opt={campaign.tool}"] if campaign.tool else []),
               *([f"--patch={campaign.folder.absolute() / campaign.summary.patch}"]
                 if campaign.summary.patch else []),
               *([f"--base={campaign.summary.base}"] if campaign.summary.base else [])]
    job = slurm.submit(campaign, count, plan.jobs, plan.seconds, command)
    print(f"Submitted job {job} for {campaign.folder}: {count} shards of {plan.jobs} jobs, "
          f"seed {plan.seed}", flush=True)


def _collect_shards(campaign: Campaign, due_seconds: float,
                    interrupted: Callable[[], bool]) -> bool:
    """Returns whether any shard fuzzed."""
    with status_line(sys.stdout) as show:
        slurm.wait(campaign, interrupted, show)
    summaries = shards.merge(campaign)
    for shard, summary in summaries.items():
        print(f"Shard {shard.name}: {summary.executions:,} executions in {summary.seconds:.0f} s, "
              f"{len(summary.findings)} findings")
        if summary.seconds < due_seconds:
            say(f"Shard {shard.name} ended early: see {campaign.folder}/logs")
    return any(summary.executions for summary in summaries.values())


def run(arguments: Namespace) -> int:
    for report in arguments.junit, arguments.markdown:
        if report and arguments.patch:
            refuse_to_overwrite(arguments.patch, report)
    patch = None if arguments.patch is None else read_patch(arguments.patch)
    options.note_if_missing("--regressions", arguments.regressions)
    options.note_if_missing("--corpus", arguments.corpus)
    jobs = arguments.jobs or (1 if arguments.slurm else options.count_cores())
    selected, left_out = _select_passes(arguments)
    plan = Plan(selected, arguments.time, jobs, arguments.seed,
                None if arguments.empty_corpus else arguments.corpus)
    if arguments.base:
        base.as_build(arguments.base)
    programs = None if patch is None else build_patched(patch, jobs).programs
    campaign = _open_campaign(arguments.out, arguments)
    _keep_patch(campaign, patch)
    campaign.programs = programs
    if arguments.shard is not None:
        # A shard that Slurm starts again has only the rest of its time.
        plan = replace(plan, seconds=plan.seconds - campaign.summary.seconds,
                       seed=plan.seed + arguments.shard, shares_corpus=True)
    interrupts: list[float] = []
    for stop in signal.SIGINT, signal.SIGTERM:
        signal.signal(stop, lambda *_: interrupts.append(time.monotonic()))

    def interrupted() -> bool:
        return bool(interrupts)

    if campaign.shards_folder.exists():
        _collect_shards(campaign, 0, interrupted)
    if plan.seconds > 0 or arguments.base:
        campaign.set_base(arguments.base)
    if plan.seconds > 0:
        _describe_setting(arguments)
        campaign.summary.mlir = str(mlir_of())
        campaign.summary.seeds.append(plan.seed)
        campaign.summary.ask_for([*plan.passes, *left_out])
    if plan.seconds <= 0 or interrupted():
        campaign.save()
    elif not arguments.slurm:
        _fuzz_here(campaign, plan, interrupted)
    else:
        _submit_shards(campaign, plan, arguments.slurm)
        if not _collect_shards(campaign, plan.seconds, interrupted) and not interrupted():
            raise UserError(f"no shard fuzzed: see {campaign.folder / 'logs'}. Every node must "
                            f"see that folder and {BUILD} at these paths")

    def should_stop() -> bool:
        return len(interrupts) > 1 or any(
            time.monotonic() > first + _TRIAGE_SECONDS_AFTER_INTERRUPT for first in interrupts)

    with status_line(sys.stdout) as show:
        triage(campaign, plan.jobs, should_stop, lambda done, total: show(
            f"Reducing: {done} of {total}, {len(campaign.summary.findings)} findings"))
    _print_findings(campaign)
    summary = campaign.summary
    # Plain `--time 0` asks for no pass: it concludes what the earlier runs were asked for.
    asks = arguments.time > 0 or arguments.passes or arguments.targets
    gaps = judging.find_gaps([summary], {*plan.passes, *left_out} if asks else ())
    ci_results.write_for_campaign(arguments.junit, arguments.markdown, summary.executions,
                                  summary.findings, gaps)
    return judging.conclude(
        arguments.fail_on_new, sum(not finding["known"] for finding in summary.findings), gaps,
        "stopped before it could tell whether any finding is new" if campaign.samples() else "")
