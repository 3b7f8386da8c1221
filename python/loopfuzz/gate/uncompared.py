"""Whether the cases that were compared speak for those whose new output could not be.

A few cases of any pass go uncompared by chance. So the cases are grouped by the changed lines
that they run, or else by pass, and a group has to be uncompared for a reason other than chance.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from loopfuzz.gate.build_pair import BuildPair, Step
from loopfuzz.gate.result import GateResult

_SECONDS_TO_REDUCE = 10
# This many uncompared cases for each compared one are no chance.
_MAX_UNCOMPARED_RATIO = 3


def _writes_unknown_op(step: Step) -> bool:
    return step.unknown_name not in step.case


def _could_be_worse(step: Step) -> bool:
    """Any output is right for an undefined input, and none is worse than no valid output."""
    return step.after == "unchecked" and step.before not in ("crash", "invalid-ir", "hang")


def find_suspect_groups(steps: Sequence[Step]) -> Iterator[list[Step]]:
    groups = defaultdict(list)
    for step in steps:
        for place in step.lines or [step.pass_name]:
            groups[place].append(step)
    safe = ("compared", "lost", "avoided")
    is_any_safe = any(step.effect in safe for step in steps)
    for group in groups.values():
        effects = Counter(step.effect for step in group)
        suspects = [step for step in group if step.effect == "uncompared" and _could_be_worse(step)]
        if len(suspects) > _MAX_UNCOMPARED_RATIO * sum(effects[effect] for effect in safe) and (
                len(suspects) >= _MAX_UNCOMPARED_RATIO or not is_any_safe):
            yield suspects
        else:
            yield [step for step in suspects if _writes_unknown_op(step)
                   and (step.before == "clean" or not effects["compared"])]


def report_uncompared(result: GateResult, builds: BuildPair, steps: Sequence[Step]) -> None:
    # Many lines are run by the same cases.
    for suspects in {tuple(suspects): None for suspects in find_suspect_groups(steps) if suspects}:
        with result.timing("reducing"):
            example = builds.find_example(suspects, _SECONDS_TO_REDUCE)
        if example:
            case = result.keep(f"uncompared/{example.pass_name}.mlir", example.case)
            result.untested = (
                f"the two builds give different output for {example.pass_name}, and it could not "
                f"be compared: {example.detail.strip()}\nCheck the output for {case} by hand.")
            return
    counts = Counter(step.pass_name for step in steps if step.effect == "uncompared")
    if counts:
        result.notes.append(
            "Some outputs that differ could not be compared: "
            + ", ".join(f"{count} of {name}" for name, count in counts.most_common()) + ".")
