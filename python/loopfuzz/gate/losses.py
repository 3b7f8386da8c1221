"""The right transformations that a change loses."""

from collections.abc import Collection, Mapping, Sequence

from loopfuzz.gate.build_pair import BuildPair, Step
from loopfuzz.gate.result import GateResult, Loss
from loopfuzz.gate.sample import PassCount

_SECONDS_TO_REDUCE, _LEAST_SECONDS = 10, 2


def report_losses(result: GateResult, builds: BuildPair, counts: Mapping[str, PassCount],
                  unsampled: Sequence[Step], allowed: Collection[str]) -> None:
    """The `unsampled` steps may show a loss that is too rare for the sample."""
    rare = {step.pass_name: step for step in unsampled
            if step.effect == "lost" and step.before == "clean"
            and step.pass_name in counts and not counts[step.pass_name].lost}
    losing = {name: PassCount([*count.steps, rare[name]]) if name in rare else count
              for name, count in counts.items() if count.lost or name in rare}
    for name, count in losing.items():
        before, after = len(count.right), len(count.right) - len(count.lost)
        with result.timing("reducing"):
            example = builds.find_example(
                count.lost, max(_LEAST_SECONDS, _SECONDS_TO_REDUCE // len(losing)))
        # A pass that now and then does nothing, in either build, has lost nothing.
        if example or count.is_mostly_lost:
            example = example or count.lost[0]
            result.lost.append(Loss(
                name, before, after, result.keep(f"lost/{name}.mlir", example.case),
                example.detail if example.after in ("declined", "bad-input") else "",
                fails=count.is_mostly_lost and name not in allowed))


def withhold_fixes(result: GateResult, counts: Mapping[str, PassCount],
                   unsampled: Sequence[Step]) -> None:
    """A finding is fixed only if its pass is seen to work still."""
    working = {step.pass_name for step in unsampled if step.effect in ("compared", "uncompared")}
    for finding in list(result.fixed):
        count = counts.get(finding["pass"], PassCount())
        if count.is_mostly_lost or not (count.right or finding["pass"] in working):
            result.fixed.remove(finding)
            result.notes.append(
                f"'{finding['signature']}' no longer shows, but is not counted as fixed: "
                + ("its pass has stopped working." if count.is_mostly_lost else
                   "no case shows that its pass still works."))
