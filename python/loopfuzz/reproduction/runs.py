"""Runs all of a report on one or more tools, and chooses the attempt that speaks for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from loopfuzz.cases.case_tool import Build
from loopfuzz.errors import UserError
from loopfuzz.reports import Candidate
from loopfuzz.reproduction.attempts import Attempt, attempt_all, choose
from loopfuzz.reproduction.quoted_outputs import find_outputs

_MAX_LISTED = 10


def _list(items: list[str], separator: str) -> str:
    distinct = list(dict.fromkeys(items))
    more = len(distinct) - _MAX_LISTED
    return separator.join(distinct[:_MAX_LISTED] + [f"and {more} more"] * (more > 0))


@dataclass(frozen=True)
class Reproduction:
    # For each tool, its attempt at each candidate that counts.
    runs: list[list[Attempt]]

    def require_a_run(self) -> None:
        if not any(entry.ran for run in self.runs for entry in run):
            self.decide()

    def decide(self) -> Attempt:
        """The first finding, else the worst outcome. Raises if no tool could run some candidate."""
        ran = [entry for run in self.runs for entry in run if entry.ran]
        problems = [column[0].describe_problem() for column in zip(*self.runs)
                    if not any(entry.ran for entry in column)]
        if problems and not any(entry.outcome.is_finding for entry in ran):
            lead = (f"there is no verdict: nothing was found, but {len(problems)} of the "
                    f"{len(self.runs[0])} candidates could not be run:\n")
            raise UserError(lead * bool(ran) + _list(problems, "\n"))
        return choose(ran)


def reproduce(candidates: Sequence[Candidate], builds: Sequence[Build],
              seconds_to_sign: int = 0) -> Reproduction:
    runs = attempt_all(candidates, builds, seconds_to_sign)
    # A report may show what any of the tools printed.
    outputs = max(map(find_outputs, runs), key=len)
    kept, printed, passed_over = [], [], []
    for index, column in enumerate(zip(*runs)):
        candidate = candidates[index]
        if index in outputs and not choose(column).outcome.is_finding:
            printed.append(candidate.origin)
        elif candidate.is_optional and not any(entry.ran for entry in column):
            passed_over.append(f"{candidate.origin} with {candidate.pipeline}")
        else:
            kept.append(index)
    runs = [[run[index] for index in kept] for run in runs]
    notes = [f"{lead}: {_list(places, '; ')}" for lead, places in [
        ("left out, as an output or an excerpt", printed),
        ("left out, as loose ops or a mere mention that cannot be run", passed_over)] if places]
    runs[0][0] = replace(runs[0][0], notes=(*runs[0][0].notes, *notes))
    return Reproduction(runs)
