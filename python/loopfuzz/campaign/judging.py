"""Whether "no new finding" means anything: the oracles have to have judged each pass."""

from collections.abc import Collection, Sequence

from loopfuzz.campaign.folder import Summary
from loopfuzz.console.status import say
from loopfuzz.errors import UserError

_TOTALS = "executions", "changed", "judged"


def describe_shares(counts: dict[str, int]) -> str:
    return ", ".join(f"{kind} {counts[kind] / counts['executions']:.1%}"
                     for kind in sorted(counts, key=counts.__getitem__, reverse=True)
                     if kind not in _TOTALS)


def _describe_gap(name: str, summaries: Sequence[Summary]) -> str:
    counts = max((part.unjudged.get(name, part.passes.get(name, {})) for part in summaries),
                 key=lambda counts: counts.get("executions", 0))
    return f"{name} was never judged: " + (
        f"it changed none of {counts['executions']:,} cases ({describe_shares(counts)})"
        if counts else "it did not run")


def find_gaps(summaries: Sequence[Summary], names: Collection[str] = ()) -> list[str]:
    """Of the named passes, or else of all that the campaigns were asked for."""
    names = names or {name for part in summaries for name in [*part.passes, *part.unjudged]}
    if not names and not any(part.findings for part in summaries):
        return ["nothing has been fuzzed"]
    return [_describe_gap(name, summaries) for name in sorted(names)
            if not any(part.has_judged(name) for part in summaries)]


def conclude(fail_on_new: bool, new: int, gaps: Sequence[str], unfinished: str) -> int:
    """The exit code. `unfinished` says why there may be more findings, if there may."""
    for gap in gaps:
        say(f"Not tested: {gap}")
    if not fail_on_new:
        return 0
    if new:
        return 1
    if unfinished:
        raise UserError(unfinished)
    if gaps:
        raise UserError("cannot tell whether there is a new finding, since not every pass was "
                        "tested: fuzz for longer, mend the tool, or choose passes with --pass")
    return 0
