"""Runs the targets in turns. CampaignReporter.cpp is the other end."""

import math
import random
import selectors
import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from loopfuzz.campaign.damage import inspect_corpus, require_room
from loopfuzz.campaign.folder import Campaign, add_counts
from loopfuzz.cases.messages import read_message, write_message
from loopfuzz.console.status import say
from loopfuzz.corpus.entries import ANY
from loopfuzz.errors import UserError, describe_failure
from loopfuzz.tools import built

_TURN_SECONDS = 0.5
# How long a target may take to end its turn when time is up: its pass may be hanging.
_GRACE_SECONDS = 2
# How often in a run a target that was killed is started again.
_MAX_RESTARTS = 3


@dataclass(frozen=True)
class Plan:
    passes_of: dict[str, list[str]]
    seconds: float
    jobs: int
    seed: int
    seed_corpus: Path | None
    # Another build of the targets than the project's own, and more flags for them.
    programs: Path | None = None
    flags: tuple[str, ...] = ()
    # Other campaigns write to the same corpus, as shards do.
    shares_corpus: bool = False

    @property
    def passes(self) -> list[str]:
        return [name for names in self.passes_of.values() for name in names]

    def seeds_of(self, target: str) -> list[Path]:
        folders = [self.seed_corpus / name for name in (target, ANY)] if self.seed_corpus else []
        return [folder for folder in folders if folder.is_dir()]


class _Fuzzer:
    """One process of a target."""

    def __init__(self, campaign: Campaign, plan: Plan, target: str, number: int) -> None:
        self.target = target
        self.weight = 1.0
        self.spent_seconds = 0.0
        self.restarts = 0
        self.log = campaign.folder / "logs" / f"{target}-{number}.log"
        corpus = campaign.folder / "corpus" / target
        for folder in corpus, self.log.parent:
            folder.mkdir(parents=True, exist_ok=True)
        # A resumed campaign must not repeat its first run.
        self.seeds = random.Random(f"{plan.seed} {campaign.summary.runs} {target} {number}")
        name = f"loopfuzz-{target}"
        programs = plan.programs or campaign.programs
        self.program = programs / name if programs else built(name)
        has_peers = plan.shares_corpus or plan.jobs > len(plan.passes_of)
        self.flags: list[str | Path] = [
            "-verbosity=0", *plan.flags,
            # Naming each new function would keep a symbolizer busy.
            "-print_funcs=0",
            # The target has its own limits, and waiting for a turn is no timeout.
            "-timeout=0", "-rss_limit_mb=0", f"-report_slow_units={2**30}",
            # It would delete an entry before it has written the smaller one that replaces it.
            "-reduce_inputs=0",
            f"-reload={10 if has_peers else 0}",
            f"-artifact_prefix={self.log.parent}/", f"--samples={campaign.samples_folder}",
            f"--examples={self.log.parent}",
            *(f"--pass={name}" for name in plan.passes_of[target]),
            *([f"--opt={campaign.tool}"] if campaign.tool else []),
            *(campaign.other_build.as_other() if campaign.other_build else []),
            *(folder.resolve() for folder in [corpus, *plan.seeds_of(target)])]
        self._start()

    def _start(self) -> None:
        # As the process last reported them.
        self.cpu_seconds = self.restart_seconds = 0.0
        with self.log.open("w") as log:
            # libFuzzer takes 0 for "any seed".
            self.process = subprocess.Popen(
                [self.program, f"-seed={self.seeds.randrange(1, 2**31)}", *self.flags],
                stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, start_new_session=True)
        assert self.process.stdin and self.process.stdout
        self.turns, self.reports = self.process.stdin, self.process.stdout

    def start_turn(self, clock: float, seconds: float) -> None:
        # If the target has died meanwhile, the end of its turn tells.
        with suppress(BrokenPipeError):
            self.turns.write(write_message(start=clock, seconds=seconds).encode())
            self.turns.flush()

    def end_turn(self) -> dict[str, Any] | None:
        """None if the target was killed, and is starting again."""
        line = self.reports.readline()
        if line.endswith(b"\n"):
            return read_message(line)
        status = self.process.wait()
        # On a full disk the log cannot tell.
        require_room(self.log.parent.parent)
        failure = describe_failure(f"the target {self.target}", status,
                                   self.log.read_text(errors="replace"))
        if status != -signal.SIGKILL or self.restarts == _MAX_RESTARTS:
            raise UserError(f"{failure}\nIts log is {self.log}")
        say(f"{failure}; starting it again")
        self.restarts += 1
        self.stop()
        self._start()
        return None

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        with suppress(BrokenPipeError), self.reports:
            self.turns.close()


def _record(campaign: Campaign, fuzzer: _Fuzzer, report: dict[str, Any]) -> None:
    summary = campaign.summary
    cpu_seconds = report["cpu_seconds"] - fuzzer.cpu_seconds
    executions = sum(counts["executions"] for counts in report["passes"].values())
    summary.executions += executions
    summary.cpu_seconds += cpu_seconds
    summary.restart_seconds += report["restart_seconds"] - fuzzer.restart_seconds
    add_counts(summary.targets,
               {fuzzer.target: {"executions": executions, "cpu_seconds": cpu_seconds}})
    summary.count_outcomes(report["passes"])
    add_counts(summary.excused, report["excused"])
    fuzzer.spent_seconds += cpu_seconds
    fuzzer.cpu_seconds, fuzzer.restart_seconds, fuzzer.weight = (
        report["cpu_seconds"], report["restart_seconds"], report["weight"])


def fuzz(campaign: Campaign, plan: Plan, interrupted: Callable[[], bool],
         show: Callable[[float], None]) -> None:
    """Fuzzes until the plan's time is up. `show` gets the seconds that have passed."""
    summary = campaign.summary
    require_room(campaign.folder)
    # A peer may be in the middle of writing an entry, and another build may read other IR.
    if not plan.shares_corpus and not plan.programs:
        inspect_corpus(campaign.folder,
                       [campaign.folder / "corpus" / target for target in plan.passes_of],
                       sorted({seeds for name in plan.passes_of for seeds in plan.seeds_of(name)}))
    summary.runs += 1
    start, earlier_seconds = time.monotonic(), summary.seconds
    reached: set[int] = set()
    waiting: list[_Fuzzer] = []
    with ExitStack() as stack:
        running = stack.enter_context(selectors.DefaultSelector())
        for number in range(math.ceil(plan.jobs / len(plan.passes_of))):
            for target in plan.passes_of:
                fuzzer = _Fuzzer(campaign, plan, target, number)
                stack.callback(fuzzer.stop)
                running.register(fuzzer.reports, selectors.EVENT_READ, fuzzer)

        while running.get_map():
            events = running.select(_GRACE_SECONDS)
            for key, _ in events:
                running.unregister(key.fileobj)
                fuzzer = key.data
                if report := fuzzer.end_turn():
                    _record(campaign, fuzzer, report)
                    reached.update(report["reached"])
                    waiting.append(fuzzer)
                else:
                    running.register(fuzzer.reports, selectors.EVENT_READ, fuzzer)
            elapsed = time.monotonic() - start
            summary.seconds = earlier_seconds + elapsed
            summary.edges = max(summary.edges, len(reached))
            summary.record_history()
            show(elapsed)

            if elapsed >= plan.seconds or interrupted():
                if not events:
                    break
                continue
            require_room(campaign.folder)
            waiting.sort(key=lambda fuzzer: fuzzer.spent_seconds / fuzzer.weight)
            while waiting and len(running.get_map()) < plan.jobs:
                fuzzer = waiting.pop(0)
                fuzzer.start_turn(summary.seconds, min(_TURN_SECONDS, plan.seconds - elapsed))
                running.register(fuzzer.reports, selectors.EVENT_READ, fuzzer)
