"""Turns a campaign's samples into findings: confirmed in a fresh process, reduced and signed."""

import hashlib
import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed

from loopfuzz.campaign.damage import set_aside
from loopfuzz.campaign.folder import Campaign, Finding
from loopfuzz.campaign.samples import Sample
from loopfuzz.cases import case_tool
from loopfuzz.cases.outcome import Outcome
from loopfuzz.console.status import say
from loopfuzz.errors import UserError

SECONDS_PER_REDUCTION = 20
# One symptom of these kinds can stand for several faults, so each sample is reduced.
_SIGNED_BY_EFFECT = ("miscompile", "hang")


class _Stopped(Exception):
    pass


def _is_in_other_build(finding: Finding) -> bool:
    return not finding.get("introduced", True) or finding.get("fails_on_built_in", False)


class _Triage:
    def __init__(self, campaign: Campaign, should_stop: Callable[[], bool]) -> None:
        self.campaign = campaign
        self.should_stop = should_stop
        self.lock = threading.Lock()
        self.has_ended = False
        self.knew_crashes = any(f["kind"] == "crash" for f in campaign.summary.findings)

    def _stop_if_asked(self, *_: object) -> None:
        if self.has_ended or self.should_stop():
            raise _Stopped

    def _choose(self, alike: list[Sample]) -> Sample | None:
        """The smallest that recurs, a defined one if there is any. None if it adds nothing."""
        # Only a crash has a signature before its reduction, and so can turn out to be known.
        may_be_known = alike[0].kind == "crash" and self.knew_crashes and not self.campaign.base
        if alike[0].kind == "internal" or (len(alike) == 1 and not may_be_known):
            return alike[0]
        alike = sorted(alike, key=lambda sample: sample.path.stat().st_size)
        chosen, signature, defined = alike[0], None, False
        for sample, outcome in zip(alike, case_tool.check_files([sample.path for sample in alike],
                                                                build=self.campaign.build)):
            if outcome.is_finding and (signature is None or outcome.input_defined):
                chosen, signature, defined = sample, outcome.signature or "", outcome.input_defined
            if defined:
                break
        with self.lock:
            earlier = self.campaign.find(signature)
        # Only the reduction asks another build, and a fault that it lacks replaces an old one.
        is_settled = earlier and not _is_in_other_build(earlier)
        return None if earlier and is_settled and earlier["input_defined"] >= defined else chosen

    def _record(self, sample: Sample, outcome: Outcome, seconds: float) -> None:
        campaign, summary = self.campaign, self.campaign.summary
        if outcome.is_finding:
            campaign.add(outcome, seconds)
        elif outcome.kind == "internal":
            kept = f"logs/internal-{hashlib.sha256(sample.group.encode()).hexdigest()[:16]}.mlir"
            (campaign.folder / "logs").mkdir(exist_ok=True)
            sample.path.replace(campaign.folder / kept)
            summary.internal_errors = sorted({*summary.internal_errors, kept})
        elif outcome.lacks_pass and campaign.tool:
            # The tool is gone or broken, and its samples wait for it.
            raise UserError(f"{campaign.tool} cannot run {sample.path}: {outcome.detail}")
        else:
            if outcome.kind == "bad-input":
                set_aside(sample.path, campaign.folder, outcome.detail.partition("\n")[0])
            summary.unconfirmed_samples += 1
        campaign.save()

    def settle(self, alike: list[Sample]) -> None:
        try:
            self._reduce_one(alike)
        except case_tool.Killed as error:
            say(f"{error}; starting it again")
            self._reduce_one(alike)

    def _reduce_one(self, alike: list[Sample]) -> None:
        """Drops all the samples, once the result is saved."""
        self._stop_if_asked()
        if sample := self._choose(alike):
            # Each has a process of its own: one that served many would grow, and fork slower.
            outcome = Outcome("internal") if sample.kind == "internal" else case_tool.reduce(
                sample.read_case(), self.campaign.build, SECONDS_PER_REDUCTION, self._stop_if_asked,
                base=self.campaign.other_build)
            with self.lock:
                self._record(sample, outcome, min(other.seconds for other in alike))
        for other in alike:
            other.path.unlink(missing_ok=True)

    def name_culprit(self, finding: Finding) -> None:
        self._stop_if_asked()
        case = (self.campaign.folder / finding["case"]).read_text("utf-8", "replace")
        culprit = case_tool.find_culprit(case, self.campaign.build)
        with self.lock:
            finding["culprit"] = culprit.as_json() if culprit else None
            self.campaign.save()


def _batches(samples: list[Sample]) -> list[list[Sample]]:
    """Each group's first batch comes before any group's second, in case triage is cut short."""
    groups: dict[str, list[Sample]] = defaultdict(list)
    for sample in sorted(samples, key=lambda sample: sample.seconds):
        groups[sample.group].append(sample)
    ranked: list[tuple[int, list[Sample]]] = []
    for alike in groups.values():
        separately = alike[0].kind in _SIGNED_BY_EFFECT
        ranked += enumerate([[sample] for sample in alike] if separately else [alike])
    ranked.sort(key=lambda entry: (entry[0], entry[1][0].kind == "hang"))
    return [batch for _, batch in ranked]


def _check_earlier_findings_on_base(campaign: Campaign) -> None:
    unasked = [finding for finding in campaign.summary.findings if "introduced" not in finding]
    if unasked and (base := campaign.base):
        outcomes = case_tool.check_files([campaign.folder / finding["case"] for finding in unasked],
                                         build=campaign.build, base=base)
        for finding, outcome in zip(unasked, outcomes):
            finding["introduced"] = bool(outcome.introduced)
        campaign.save()


def triage(campaign: Campaign, jobs: int, should_stop: Callable[[], bool],
           show: Callable[[int, int], None]) -> None:
    """Samples that are left when it stops stay in the folder, for the next run."""
    _check_earlier_findings_on_base(campaign)
    batches = _batches(campaign.samples())
    work = _Triage(campaign, should_stop)
    pool = ThreadPoolExecutor(jobs)
    try:
        for done, future in enumerate(as_completed([pool.submit(work.settle, b) for b in batches])):
            future.result()
            show(done + 1, len(batches))
        # The search takes up to seconds, and a known finding has its regression's cause instead.
        list(pool.map(work.name_culprit, [
            finding for finding in campaign.summary.findings
            if not finding["known"] and "culprit" not in finding and finding["kind"] != "hang"
            and (campaign.folder / finding["case"]).exists()]))
    except _Stopped:
        pass
    finally:
        work.has_ended = True
        pool.shutdown(cancel_futures=True)
