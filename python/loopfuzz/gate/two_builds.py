"""Compares a changed build with the unchanged one: regressions, corpus, sample, then fuzzing."""

import hashlib
import shutil
import time
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from loopfuzz.builds.mlir import source_tree
from loopfuzz.campaign.folder import Campaign
from loopfuzz.campaign.fuzzing import Plan
from loopfuzz.cases import case_tool
from loopfuzz.cases.outcome import Outcome, ir_of
from loopfuzz.console.status import say
from loopfuzz.gate.build_pair import BuildPair, OutcomePair, Reach, Step, reduce_against
from loopfuzz.gate.harness_crash import reduce_harness_crash
from loopfuzz.gate.losses import report_losses, withhold_fixes
from loopfuzz.gate.mlir_tests import import_tests
from loopfuzz.gate.result import GateResult, signatures
from loopfuzz.gate.sample import PassCount, take_sample
from loopfuzz.gate.uncompared import report_uncompared
from loopfuzz.gate.work import Work, fuzz_until
from loopfuzz.patches.rebuild import TARGET
from loopfuzz.regressions.known import Regression

_SECONDS_PER_REDUCTION = 30
# What does not fail the gate gets this long in all, for its confirmation and reduction.
_SECONDS_FOR_OTHER_CHANGES = 15
_MAX_WORSE_REGRESSIONS = 3
_MAX_SEEDS = 200
# Of the sample, to confirm. A build that fails by chance has many, and none recurs.
_MAX_FAILURES = 10
# Most faults show sooner, and by then it is known which passes run the change.
_SECONDS_BEFORE_TESTS = 10
_LEAST_SHARE_FOR_TESTS = 0.05


def _as_crash(failure: Outcome) -> Outcome:
    return replace(failure, kind="crash", signature=f"crash: {failure.symptom}")


class TwoBuildGate:
    def __init__(self, work: Work, result: GateResult, builds: BuildPair) -> None:
        self.work, self.result, self.builds = work, result, builds
        self.changed, self.unchanged = builds.changed, builds.unchanged
        self.lines_file = builds.lines_file
        self.other_changes: list[OutcomePair] = []
        self.differences = work.scratch / "differences"
        self.differences.mkdir()
        self.refused = 0
        self.counts: dict[str, PassCount] = {}
        # The steps of the cases from outside the sample on which the builds' outputs differ.
        self.unsampled: list[Step] = []

    def _save(self, prefix: str, case: str) -> Path:
        file = self.differences / f"{prefix}-{hashlib.sha256(case.encode()).hexdigest()}.mlir"
        file.write_text(case, encoding="utf-8")
        return file

    def _check(self, files: list[Path], quick: bool = False) -> Iterator[tuple[Path, OutcomePair]]:
        for file, pair in zip(files, self.builds.check(files, quick)):
            self.result.executions += 1
            if pair.differing:
                self._save("differing", pair.differing)
            if pair.change == "none":
                self.refused += pair.own.kind == "bad-input" != pair.other.kind
            yield file, pair

    def _reduce(self, failure: Outcome) -> Outcome:
        if failure.is_finding:
            say(f"Reducing: {failure.kind} in {failure.pass_name}, in the changed build alone")
            return reduce_against(failure.case, self.changed, self.unchanged,
                                  _SECONDS_PER_REDUCTION)
        say("Reducing: crash outside the passes, in the changed build alone")
        return _as_crash(reduce_harness_crash(failure, self.changed, self.unchanged,
                                              self.work.scratch, _SECONDS_PER_REDUCTION))

    def _add_new(self, failure: Outcome) -> None:
        if (failure if failure.is_finding else _as_crash(failure)).signature in signatures(
                self.result.new):
            return
        with self.result.timing("reducing"):
            reduced = self._reduce(failure)
        if reduced.is_finding:
            self.result.add(self.result.new, reduced, tool=self.changed.tool)
        else:
            self.result.notes.append(f"A {failure.kind} in {failure.pass_name} showed in the "
                                     "changed build alone, but not in every run.")

    def _add_altered_failure(self, pair: OutcomePair, regression: Path | None = None) -> None:
        was = pair.other.signature or f"{pair.other.kind}: {pair.other.pass_name}"
        listed = len(self.result.still_open)
        self.result.add(self.result.still_open, pair.own, regression=regression,
                        tool=self.changed.tool)
        for finding in self.result.still_open[listed:]:
            self.result.notes.append(f"'{was}' turns into '{finding['signature']}': "
                                     f"{finding['test']}")

    def run_regressions(self) -> None:
        tests = self.work.cases_in(self.work.regressions)
        say(f"Running {len(tests)} regressions")
        worse: list[Outcome] = []
        for test, (_, pair) in zip(tests, self._check(list(map(self.work.as_case, tests)))):
            recorded = Regression.read(test).open_signatures

            def signed(outcome: Outcome) -> Outcome:
                of_kind = (known for known in recorded if known.startswith(outcome.kind))
                return replace(outcome, signature=outcome.signature or next(of_kind, None))

            if pair.change == "worse":
                worse.append(pair.own)
            elif pair.change == "better":
                self.result.add(self.result.fixed, signed(pair.other), regression=test)
            elif pair.change == "different":
                self._add_altered_failure(pair, test)
            elif pair.own.is_finding and recorded:
                self.result.add(self.result.still_open, signed(pair.own), regression=test)
            if len(worse) == _MAX_WORSE_REGRESSIONS:
                self.result.notes.append(f"The regressions after {test.name} were not run.")
                break
        for failure in worse:
            self._add_new(failure)

    def _record_change(self, pair: OutcomePair) -> None:
        if pair.change == "worse":
            self._add_new(pair.own)
        elif pair.change != "none":
            self.other_changes.append(pair)

    def _run_until_new(self, files: list[Path]) -> None:
        for _, pair in self._check(files):
            self._record_change(pair)
            if self.result.new:
                break

    def run_corpus(self) -> list[Path]:
        entries = self.work.corpus_entries()
        say(f"Running {len(entries)} corpus entries")
        return self._run_entries(entries)

    def _run_entries(self, entries: list[Path]) -> list[Path]:
        """Returns the entries to fuzz from: those that come nearest to the change."""
        # A tool starts a process for each pass, which a whole corpus cannot afford.
        deadline = time.monotonic() + self.work.seconds
        reaches: dict[Path, int] = {}
        for entry, pair in self._check(entries, quick=True):
            reaches[entry] = pair.reach
            self._record_change(pair)
            if self.result.new:
                break
            if self.changed.tool and time.monotonic() > deadline:
                self.result.notes.append(
                    f"--time allowed {len(reaches)} of the {len(entries)} corpus entries.")
                return []
        return [] if self.changed.tool else sorted(reaches, key=lambda entry: -reaches[entry])

    def _check_generator(self, campaign: Campaign) -> None:
        """It builds IR with the changed MLIR, so a fault there shows before any case exists."""
        if not (samples := campaign.samples()):
            return
        crash = ir_of(samples[0].read_case())
        if case_tool.can_generate(self.unchanged) and not case_tool.can_generate(self.changed):
            self.result.untested = ("the changed MLIR crashes while the generator builds IR, and "
                                    f"the unchanged one does not:\n{crash.strip()}")

    def _fuzz_up_to(self, seconds: float, campaign: Campaign, plan: Plan) -> None:
        def worse() -> list[Path]:
            return sorted(self.differences.glob("worse-*.mlir"),
                          key=lambda path: path.stat().st_size)

        while (left := seconds - campaign.summary.seconds) > 0 and not self.result.new:
            with self.result.timing("fuzzing"):
                fuzz_until(campaign, replace(plan, seconds=left), lambda: bool(worse()))
            found = worse()
            self._run_until_new(found)
            for file in found:
                file.unlink()

    def _run_mlir_tests(self, campaign: Campaign, lines_file: Path) -> list[Path]:
        """Of the passes that the changed lines have drawn the fuzzer to."""
        least = campaign.summary.executions * _LEAST_SHARE_FOR_TESTS
        passes = {name for name, counts in campaign.summary.passes.items()
                  if counts["executions"] >= least}
        folder = self.work.scratch / "mlir-tests"
        import_tests(source_tree(), passes, lines_file.read_text().splitlines(), folder)
        entries = self.work.cases_in(folder)
        say(f"Running {len(entries)} cases of MLIR's tests")
        return self._run_entries(entries)

    def fuzz(self, entries: list[Path]) -> None:
        seeds = self.work.scratch / "seeds" / "any"
        seeds.mkdir(parents=True)

        def add_seeds(entries: list[Path], prefix: str) -> None:
            for number, entry in enumerate(entries[:_MAX_SEEDS]):
                shutil.copy(entry, seeds / f"{prefix}-{number}")

        add_seeds(entries, "corpus")
        campaign = Campaign(self.work.scratch / "campaign", self.work.regressions)
        campaign.summary.opt = str(self.changed.tool or "")
        plan = Plan({TARGET: list(self.work.passes)}, self.work.seconds, self.work.jobs,
                    self.work.seed, seeds.parent, self.changed.programs,
                    (*self.unchanged.as_other(), f"--changed-lines={self.lines_file or ''}",
                     f"--differences={self.differences}"))
        if self.lines_file and plan.seconds > _SECONDS_BEFORE_TESTS:
            self._fuzz_up_to(_SECONDS_BEFORE_TESTS, campaign, plan)
            if not self.result.new:
                add_seeds(self._run_mlir_tests(campaign, self.lines_file), "test")
        self._fuzz_up_to(plan.seconds, campaign, plan)

        self.result.count_fuzzing(campaign.summary)
        self._check_generator(campaign)

    def _all_other_changes(self) -> Iterator[OutcomePair]:
        yield from self.other_changes
        files = sorted(self.differences.glob("other-*.mlir"), key=lambda path: path.stat().st_size)
        yield from (pair for _, pair in self._check(files))

    def list_other_changes(self) -> None:
        result, deadline = self.result, time.monotonic() + _SECONDS_FOR_OTHER_CHANGES
        for pair in self._all_other_changes():
            if time.monotonic() > deadline:
                break
            if pair.change == "different":
                self._add_altered_failure(pair)
            # A fault whose regression still fails is only hidden on this case.
            listed = signatures([*result.fixed, *result.still_open])
            if pair.change == "better" and pair.other.signature not in listed:
                reduced = reduce_against(pair.other.case, self.unchanged, self.changed,
                                         _SECONDS_FOR_OTHER_CHANGES)
                if reduced.is_finding and reduced.signature not in listed:
                    result.add(result.fixed, reduced, tool=self.changed.tool)

    def _steps(self) -> list[Step]:
        return [*self.unsampled, *(step for count in self.counts.values() for step in count.steps)]

    def _confirm_failures(self, steps: list[Step]) -> None:
        failing = sorted((step.case for step in steps if step.effect == "fails"), key=len)
        if not self.result.new:
            self._run_until_new([self._save("fails", case) for case in failing[:_MAX_FAILURES]])

    def _compare_differing(self) -> None:
        files = sorted(self.differences.glob("differing-*.mlir"))
        steps = self.builds.compare_outputs(files, self.work.jobs)
        for file in files:
            file.unlink()
        self.unsampled += steps
        self._confirm_failures(steps)

    def _sample(self, passes: Collection[str]) -> None:
        self._compare_differing()
        differing = {step.pass_name for step in self.unsampled if step.effect != "none"}
        # The gate has failed, so the count only has to explain what was seen on the way.
        if self.result.new:
            passes = differing.union(finding["pass"] for finding in self.result.fixed
                                     ).intersection(passes)
        say(f"Counting what {len(passes)} passes transform")
        with self.result.timing("counting"):
            self.counts = take_sample(self.work, self.builds, sorted(passes), differing)
        steps = [step for count in self.counts.values() for step in count.steps]
        self.result.executions += len(steps)
        self._confirm_failures(steps)

    def _judge_outputs(self) -> None:
        result = self.result
        report_losses(result, self.builds, self.counts, self.unsampled, self.work.allowed_losses)
        withhold_fixes(result, self.counts, self.unsampled)
        if result.fails or result.untested:
            return
        if not any(count.transformed for count in self.counts.values()):
            result.untested = ("no case could be compared, for the unchanged build transforms "
                               "none: see what `loopfuzz repro` says of a generated case")
            return
        if idle := [name for name, count in self.counts.items() if not count.is_enough()]:
            result.notes.append(f"The unchanged build transforms too few cases of "
                                f"{', '.join(idle)} for a sure count of what is lost.")
        report_uncompared(result, self.builds, self._steps())

    def touched_passes(self) -> set[str]:
        """By file, as a test may well reach a changed line that no case of the sample does."""
        return {step.pass_name for step in self._steps()
                if step.reach >= Reach.SAME_FILE or step.effect != "none"}

    def run(self, gone: Collection[str] = ()) -> None:
        """`gone` are passes that only the unchanged build has."""
        result = self.result
        self.run_regressions()
        entries = [] if result.new else self.run_corpus()
        self._sample([*self.work.passes, *gone])
        has_stopped_working = any(count.is_mostly_lost and name not in self.work.allowed_losses
                                  for name, count in self.counts.items())
        if not (result.new or has_stopped_working) and self.work.passes and self.work.seconds > 0:
            self.fuzz(entries)
            self._compare_differing()
        if not result.new and not has_stopped_working:
            self.list_other_changes()
        self._judge_outputs()
        if self.refused:
            result.notes.append(f"The changed build refuses to read {self.refused} cases that the "
                                "unchanged one reads.")
