"""Compares a changed build with the unchanged one: regressions, corpus, then fuzzing."""

import shutil
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from loopfuzz import cases
from loopfuzz.campaign.folder import Campaign
from loopfuzz.campaign.fuzzing import Plan
from loopfuzz.cases import Build, Outcome
from loopfuzz.errors import UserError
from loopfuzz.gate.contrast import Contrast, contrast_files, reduce_against
from loopfuzz.gate.harness_crash import reduce_harness_crash
from loopfuzz.gate.mlir_tests import import_tests
from loopfuzz.gate.rebuild import TARGET, source_tree
from loopfuzz.gate.verdict import Verdict, signatures
from loopfuzz.gate.work import Work, fuzz_until
from loopfuzz.passes import find_refusals
from loopfuzz.regressions import Regression
from loopfuzz.status import say

_SECONDS_PER_REDUCTION = 30
# What does not fail the gate gets this long in all, for its confirmation and reduction.
_SECONDS_FOR_OTHER_CHANGES = 15
_MAX_WORSE_REGRESSIONS = 3
_MAX_SEEDS = 200
# Most faults show sooner, and by then it is known which passes run the change.
_SECONDS_BEFORE_TESTS = 10
_LEAST_SHARE_FOR_TESTS = 0.05


def _as_crash(failure: Outcome) -> Outcome:
    return replace(failure, kind="crash", signature=f"crash: {failure.symptom}")


class Comparison:
    def __init__(self, work: Work, verdict: Verdict, changed: Build, unchanged: Build,
                 aim: Path | None = None) -> None:
        self.work, self.verdict, self.aim = work, verdict, aim
        self.changed, self.unchanged = changed, unchanged
        self.others: list[Contrast] = []
        self.differences = work.scratch / "differences"
        self.refused = 0

    def _contrast(self, files: list[Path], quick: bool = False) -> Iterator[tuple[Path, Contrast]]:
        for file, contrast in zip(files, contrast_files(files, self.changed, self.unchanged,
                                                        self.aim, quick)):
            self.verdict.executions += 1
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
        if cases.can_generate(self.unchanged) and not cases.can_generate(self.changed):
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
            for _, contrast in self._contrast(found):
                self._settle(contrast)
                if self.verdict.new:
                    break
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
        for folder in seeds, self.differences:
            folder.mkdir(parents=True)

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
        outcomes = campaign.summary.outcomes()
        if not (outcomes["clean"] or outcomes["unchanged"]):
            self.verdict.untested = (
                f"none of the {campaign.summary.executions} fuzzed cases could be compared: give "
                "a longer --time, or see what `loopfuzz repro` says of a generated case")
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

    def run(self) -> None:
        self.run_regressions()
        entries = [] if self.verdict.new else self.run_corpus()
        if not self.verdict.new and self.work.seconds > 0:
            self.fuzz(entries)
        if not self.verdict.new:
            self.list_other_changes()
        if self.refused:
            self.verdict.notes.append(f"The changed build refuses to read {self.refused} cases "
                                      "that the unchanged one reads.")


def passes_of_both(work: Work, verdict: Verdict, tool: Path, base: Path) -> dict[str, str]:
    passes = dict(work.passes)
    for program in base, tool:
        missing = find_refusals(program, passes)
        if len(missing) == len(passes):
            raise UserError(f"{program} runs none of the passes: {next(iter(missing.values()))}")
        if missing:
            verdict.notes.append(f"{program} does not run {', '.join(missing)}.")
        passes = {name: target for name, target in passes.items() if name not in missing}
    return passes
