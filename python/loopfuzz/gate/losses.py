"""The right transformations that a change loses."""

from collections.abc import Collection, Mapping, Sequence

from loopfuzz.gate.contrast import Builds, Step
from loopfuzz.gate.sample import Count
from loopfuzz.gate.verdict import Loss, Verdict

_SECONDS_TO_REDUCE, _LEAST_SECONDS = 10, 2


def report_losses(verdict: Verdict, builds: Builds, counts: Mapping[str, Count],
                  met: Sequence[Step], allowed: Collection[str]) -> None:
    """`met` are steps from outside the sample, which may show a loss that is too rare for it."""
    rare = {step.pass_name: step for step in met if step.effect == "lost" and step.before == "clean"
            and step.pass_name in counts and not counts[step.pass_name].lost}
    losing = {name: Count([*count.steps, rare[name]]) if name in rare else count
              for name, count in counts.items() if count.lost or name in rare}
    for name, count in losing.items():
        before, after = len(count.right), len(count.right) - len(count.lost)
        with verdict.timing("reducing"):
            example = builds.find_example(
                count.lost, max(_LEAST_SECONDS, _SECONDS_TO_REDUCE // len(losing)))
        # A pass that now and then does nothing, in either build, has lost nothing.
        if example or count.is_mostly_lost:
            example = example or count.lost[0]
            verdict.lost.append(Loss(
                name, before, after, verdict.keep(f"lost/{name}.mlir", example.case),
                example.detail if example.after in ("declined", "bad-input") else "",
                fails=count.is_mostly_lost and name not in allowed))


def withhold_fixes(verdict: Verdict, counts: Mapping[str, Count], met: Sequence[Step]) -> None:
    """A finding is fixed only if its pass is seen to work still."""
    working = {step.pass_name for step in met if step.effect in ("compared", "uncompared")}
    for finding in list(verdict.fixed):
        count = counts.get(finding["pass"], Count())
        if count.is_mostly_lost or not (count.right or finding["pass"] in working):
            verdict.fixed.remove(finding)
            verdict.notes.append(
                f"'{finding['signature']}' no longer shows, but is not counted as fixed: "
                + ("its pass has stopped working." if count.is_mostly_lost else
                   "no case shows that its pass still works."))
