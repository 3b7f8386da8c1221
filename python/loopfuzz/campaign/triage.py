"""Turns a campaign's samples into findings: confirmed in a fresh process, reduced and signed."""

import threading
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed

from loopfuzz import cases
from loopfuzz.campaign.folder import Campaign, Sample

_SECONDS_PER_REDUCTION = 20
# One symptom of these kinds can stand for several faults, so each sample is reduced.
_SIGNED_BY_EFFECT = ("miscompile", "hang")


class _Stopped(Exception):
    pass


class _Triage:
    def __init__(self, campaign: Campaign, should_stop: Callable[[], bool]) -> None:
        self.campaign = campaign
        self.should_stop = should_stop
        self.lock = threading.Lock()

    def _stop_if_asked(self, *_: object) -> None:
        if self.should_stop():
            raise _Stopped

    def _choose(self, alike: list[Sample]) -> Sample | None:
        """The smallest that recurs, a defined one if there is any. None if it adds nothing."""
        alike = sorted(alike, key=lambda sample: sample.path.stat().st_size)
        chosen, signature, defined = alike[0], None, False
        for sample, outcome in zip(alike, cases.check_files([sample.path for sample in alike],
                                                            tool=self.campaign.tool)):
            if outcome.is_finding and (signature is None or outcome.input_defined):
                chosen, signature, defined = sample, outcome.signature or "", outcome.input_defined
            if defined:
                break
        earlier = self.campaign.find(signature)
        return None if earlier and earlier["input_defined"] >= defined else chosen

    def settle(self, alike: list[Sample]) -> None:
        """Reduces one of the samples, and drops them all."""
        self._stop_if_asked()
        sample = alike[0] if alike[0].kind in (*_SIGNED_BY_EFFECT, "internal") else self._choose(alike)
        outcome = None
        if sample and sample.kind != "internal":
            outcome = cases.reduce(sample.path.read_text(errors="replace"), self.campaign.tool,
                                   _SECONDS_PER_REDUCTION, self._stop_if_asked)
        with self.lock:
            summary = self.campaign.summary
            if outcome and outcome.is_finding:
                self.campaign.add(outcome, min(other.seconds for other in alike))
            elif sample and "internal" in (sample.kind, outcome and outcome.kind):
                kept = f"logs/internal-{sample.group}.mlir"
                sample.path.replace(self.campaign.folder / kept)
                summary.internal_errors = sorted({*summary.internal_errors, kept})
            elif outcome:
                summary.unconfirmed_samples += 1
            self.campaign.save()
        for other in alike:
            other.path.unlink(missing_ok=True)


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


def triage(campaign: Campaign, jobs: int, should_stop: Callable[[], bool],
           show: Callable[[int, int], None]) -> None:
    """Samples that are left when it stops stay in the folder, for the next run."""
    batches = _batches(campaign.samples())
    work = _Triage(campaign, should_stop)
    pool = ThreadPoolExecutor(jobs)
    try:
        for done, future in enumerate(as_completed([pool.submit(work.settle, b) for b in batches])):
            future.result()
            show(done + 1, len(batches))
    except _Stopped:
        pass
    finally:
        pool.shutdown(cancel_futures=True)
