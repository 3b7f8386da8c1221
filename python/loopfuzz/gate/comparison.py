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
from loopfuzz.cases.outcome import Outcome
from loopfuzz.console.status import say
from loopfuzz.gate.contrast import SAME_FILE, Builds, Contrast, Step, reduce_against
from loopfuzz.gate.harness_crash import reduce_harness_crash
from loopfuzz.gate.losses import report_losses, withhold_fixes
from loopfuzz.gate.mlir_tests import import_tests
from loopfuzz.gate.rebuild import TARGET
from loopfuzz.gate.sample import Count, take_sample
from loopfuzz.gate.verdict import Verdict, signatures
from loopfuzz.gate.vouching import report_uncompared
from loopfuzz.gate.work import Work, fuzz_until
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


class Comparison:
    def __init__(self, work: Work, verdict: Verdict, builds: Builds) -> None:
        self.work, self.verdict, self.builds = work, verdict, builds
        self.changed, self.unchanged, self.aim = builds.changed, builds.unchanged, builds.aim
        self.others: list[Contrast] = []
        self.differences = work.scratch / "differences"
        self.differences.mkdir()
        self.refused = 0
        self.counts: dict[str, Count] = {}
        # The steps of the cases from outside the sample on which the builds' outputs differ.
        self.met: list[Step] = []

    def _save(self, prefix: str, case: str) -> Path:
        file = self.differences / f"{prefix}-{hashlib.sha256(case.encode()).hexdigest()}.mlir"
        file.write_text(case, encoding="utf-8")
        return file

    def _contrast(self, files: list[Path], quick: bool = False) -> Iterator[tuple[Path, Contrast]]:
        for file, contrast in zip(files, self.builds.contrast(files, quick)):
            self.verdict.executions += 1
            if contrast.differing:
                self._save("differing", contrast.differing)
            if contrast.change == "none":
                self.refused += contrast.own.kind == "bad-input" != contrast.other.kind
            yield file, contrast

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
                self.verdict.new):
            return
        with self.verdict.timing("reducing"):
            reduced = self._reduce(failure)
        if reduced.is_finding:
            self.verdict.add(self.verdict.new, reduced, tool=self.changed.tool)
        else:
            self.verdict.notes.append(f"A {failure.kind} in {failure.pass_name} showed in the "
                                      "changed build alone, but not in every run.")

    def _add_turned(self, contrast: Contrast, regression: Path | None = None) -> None:
        was = contrast.other.signature or f"{contrast.other.kind}: {contrast.other.pass_name}"
        listed = len(self.verdict.still_open)
        self.verdict.add(self.verdict.still_open, contrast.own, regression=regression,
                         tool=self.changed.tool)
        for finding in self.verdict.still_open[listed:]:
            self.verdict.notes.append(f"'{was}' turns into '{finding['signature']}': "
                                      f"{finding['test']}")

    def run_regressions(self) -> None:
        tests = self.work.cases_in(self.work.regressions)
        say(f"Running {len(tests)} regressions")
        worse: list[Outcome] = []
        for test, (_, contrast) in zip(tests, self._contrast(list(map(self.work.as_case, tests)))):
            recorded = Regression.read(test).open_signatures

            def signed(outcome: Outcome) -> Outcome:
                of_kind = (known for known in recorded if known.startswith(outcome.kind))
                return replace(outcome, signature=outcome.signature or next(of_kind, None))

            if contrast.change == "worse":
                worse.append(contrast.own)
            elif contrast.change == "better":
                self.verdict.add(self.verdict.fixed, signed(contrast.other), regression=test)
            elif contrast.change == "different":
                self._add_turned(contrast, test)
            elif contrast.own.is_finding and recorded:
                self.verdict.add(self.verdict.still_open, signed(contrast.own), regression=test)
            if len(worse) == _MAX_WORSE_REGRESSIONS:
                self.verdict.notes.append(f"The regressions after {test.name} were not run.")
                break
        for failure in worse:
            self._add_new(failure)

    def _settle(self, contrast: Contrast) -> None:
        if contrast.change == "worse":
            self._add_new(contrast.own)
        elif contrast.change != "none":
            self.others.append(contrast)

    def _run_until_new(self, files: list[Path]) -> None:
        for _, contrast in self._contrast(files):
            self._settle(contrast)
            if self.verdict.new:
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
        for entry, contrast in self._contrast(entries, quick=True):
            reaches[entry] = contrast.reach
            self._settle(contrast)
            if self.verdict.new:
                break
            if self.changed.tool and time.monotonic() > deadline:
                self.verdict.notes.append(
                    f"--time allowed {len(reaches)} of the {len(entries)} corpus entries.")
                return []
        return [] if self.changed.tool else sorted(reaches, key=lambda entry: -reaches[entry])

    def _check_generator(self, campaign: Campaign) -> None:
        """It builds IR with the changed MLIR, so a fault there shows before any case exists."""
        if not campaign.samples():
            return
        crash = campaign.samples()[0].path.read_text(errors="replace").partition("{-#")[0]
        if case_tool.can_generate(self.unchanged) and not case_tool.can_generate(self.changed):
            self.verdict.untested = ("the changed MLIR crashes while the generator builds IR, and "
                                     f"the unchanged one does not:\n{crash.strip()}")

    def _fuzz_up_to(self, seconds: float, campaign: Campaign, plan: Plan) -> None:
        def worse() -> list[Path]:
            return sorted(self.differences.glob("worse-*.mlir"),
                          key=lambda path: path.stat().st_size)

        while (left := seconds - campaign.summary.seconds) > 0 and not self.verdict.new:
            with self.verdict.timing("fuzzing"):
                fuzz_until(campaign, replace(plan, seconds=left), lambda: bool(worse()))
            found = worse()
            self._run_until_new(found)
            for file in found:
                file.unlink()

    def _run_mlir_tests(self, campaign: Campaign, aim: Path) -> list[Path]:
        """Of the passes that the aim has drawn the fuzzer to."""
        least = campaign.summary.executions * _LEAST_SHARE_FOR_TESTS
        passes = {name for name, counts in campaign.summary.passes.items()
                  if counts["executions"] >= least}
        folder = self.work.scratch / "mlir-tests"
        import_tests(source_tree(), passes, aim.read_text().splitlines(), folder)
        entries = self.work.cases_in(folder)
        say(f"Running {len(entries)} cases of MLIR's tests")
        return self._run_entries(entries)

    def fuzz(self, entries: list[Path]) -> None:
        seeds = self.work.scratch / "seeds" / "any"
        seeds.mkdir(parents=True)

        def sow(entries: list[Path], prefix: str) -> None:
            for number, entry in enumerate(entries[:_MAX_SEEDS]):
                shutil.copy(entry, seeds / f"{prefix}-{number}")

        sow(entries, "corpus")
        campaign = Campaign(self.work.scratch / "campaign", self.work.regressions)
        campaign.summary.opt = str(self.changed.tool or "")
        plan = Plan({TARGET: list(self.work.passes)}, self.work.seconds, self.work.jobs,
                    self.work.seed, seeds.parent, self.changed.programs,
                    (*self.unchanged.as_other(), f"--aim={self.aim or ''}",
                     f"--differences={self.differences}"))
        if self.aim and plan.seconds > _SECONDS_BEFORE_TESTS:
            self._fuzz_up_to(_SECONDS_BEFORE_TESTS, campaign, plan)
            if not self.verdict.new:
                sow(self._run_mlir_tests(campaign, self.aim), "test")
        self._fuzz_up_to(plan.seconds, campaign, plan)

        self.verdict.count_fuzzing(campaign.summary)
        self._check_generator(campaign)

    def _other_changes(self) -> Iterator[Contrast]:
        yield from self.others
        files = sorted(self.differences.glob("other-*.mlir"), key=lambda path: path.stat().st_size)
        yield from (contrast for _, contrast in self._contrast(files))

    def list_other_changes(self) -> None:
        verdict, deadline = self.verdict, time.monotonic() + _SECONDS_FOR_OTHER_CHANGES
        for contrast in self._other_changes():
            if time.monotonic() > deadline:
                break
            if contrast.change == "different":
                self._add_turned(contrast)
            # A fault whose regression still fails is only hidden on this case.
            listed = signatures([*verdict.fixed, *verdict.still_open])
            if contrast.change == "better" and contrast.other.signature not in listed:
                reduced = reduce_against(contrast.other.case, self.unchanged, self.changed,
                                         _SECONDS_FOR_OTHER_CHANGES)
                if reduced.is_finding and reduced.signature not in listed:
                    verdict.add(verdict.fixed, reduced, tool=self.changed.tool)

    def _steps(self) -> list[Step]:
        return [*self.met, *(step for count in self.counts.values() for step in count.steps)]

    def _confirm_failures(self, steps: list[Step]) -> None:
        failing = sorted((step.case for step in steps if step.effect == "fails"), key=len)
        if not self.verdict.new:
            self._run_until_new([self._save("fails", case) for case in failing[:_MAX_FAILURES]])

    def _compare_differing(self) -> None:
        files = sorted(self.differences.glob("differing-*.mlir"))
        steps = self.builds.compare_outputs(files, self.work.jobs)
        for file in files:
            file.unlink()
        self.met += steps
        self._confirm_failures(steps)

    def _sample(self, passes: Collection[str]) -> None:
        self._compare_differing()
        differing = {step.pass_name for step in self.met if step.effect != "none"}
        # The gate has failed, so the count only has to explain what was seen on the way.
        if self.verdict.new:
            passes = differing.union(finding["pass"] for finding in self.verdict.fixed
                                     ).intersection(passes)
        say(f"Counting what {len(passes)} passes transform")
        with self.verdict.timing("counting"):
            self.counts = take_sample(self.work, self.builds, sorted(passes), differing)
        steps = [step for count in self.counts.values() for step in count.steps]
        self.verdict.executions += len(steps)
        self._confirm_failures(steps)

    def _judge_outputs(self) -> None:
        verdict = self.verdict
        report_losses(verdict, self.builds, self.counts, self.met, self.work.allowed_losses)
        withhold_fixes(verdict, self.counts, self.met)
        if verdict.fails or verdict.untested:
            return
        if not any(count.transformed for count in self.counts.values()):
            verdict.untested = ("no case could be compared, for the unchanged build transforms "
                                "none: see what `loopfuzz repro` says of a generated case")
            return
        if idle := [name for name, count in self.counts.items() if not count.is_enough()]:
            verdict.notes.append(f"The unchanged build transforms too few cases of "
                                 f"{', '.join(idle)} for a sure count of what is lost.")
        report_uncompared(verdict, self.builds, self._steps())

    def touched_passes(self) -> set[str]:
        """By file, as a test may well reach a changed line that no case of the sample does."""
        return {step.pass_name for step in self._steps()
                if step.reach >= SAME_FILE or step.effect != "none"}

    def run(self, gone: Collection[str] = ()) -> None:
        """`gone` are passes that only the unchanged build has."""
        verdict = self.verdict
        self.run_regressions()
        entries = [] if verdict.new else self.run_corpus()
        self._sample([*self.work.passes, *gone])
        is_off = any(count.is_mostly_lost and name not in self.work.allowed_losses
                     for name, count in self.counts.items())
        if not verdict.new and not is_off and self.work.passes and self.work.seconds > 0:
            self.fuzz(entries)
            self._compare_differing()
        if not verdict.new and not is_off:
            self.list_other_changes()
        self._judge_outputs()
        if self.refused:
            verdict.notes.append(f"The changed build refuses to read {self.refused} cases that the "
                                 "unchanged one reads.")
