"""Whether the cases that were compared speak for those whose new output could not be.

A few cases of any pass go uncompared by chance. So the cases are grouped by the changed lines
that they run, or else by pass, and a group has to be uncompared for a reason other than chance.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from loopfuzz.gate.contrast import Builds, Step
from loopfuzz.gate.verdict import Verdict

_SECONDS_TO_REDUCE = 10
# This many uncompared cases for each compared one are no chance.
_TOO_MANY = 3


def _writes_unknown_op(step: Step) -> bool:
    return any(name not in step.case
               for name in re.findall(r"not know (?:the attribute )?'([^']+)'", step.detail))


def _could_be_worse(step: Step) -> bool:
    """Any output is right for an undefined input, and none is worse than no valid output."""
    return step.after == "unchecked" and step.before not in ("crash", "invalid-ir", "hang")


def find_unvouched(steps: Sequence[Step]) -> Iterator[list[Step]]:
    groups = defaultdict(list)
    for step in steps:
        for place in step.lines or [step.pass_name]:
            groups[place].append(step)
    safe = ("compared", "lost", "avoided")
    is_any_safe = any(step.effect in safe for step in steps)
    for group in groups.values():
        effects = Counter(step.effect for step in group)
        doubts = [step for step in group if step.effect == "uncompared" and _could_be_worse(step)]
        if len(doubts) > _TOO_MANY * sum(effects[effect] for effect in safe) and (
                len(doubts) >= _TOO_MANY or not is_any_safe):
            yield doubts
        else:
            yield [step for step in doubts if _writes_unknown_op(step)
                   and (step.before == "clean" or not effects["compared"])]


def report_uncompared(verdict: Verdict, builds: Builds, steps: Sequence[Step]) -> None:
    # Many lines are run by the same cases.
    for doubts in {tuple(doubts): None for doubts in find_unvouched(steps) if doubts}:
        with verdict.timing("reducing"):
            example = builds.find_example(doubts, _SECONDS_TO_REDUCE)
        if example:
            case = verdict.keep(f"uncompared/{example.pass_name}.mlir", example.case)
            verdict.untested = (
                f"the two builds give different output for {example.pass_name}, and it could not "
                f"be compared: {example.detail.strip()}\nCheck the output for {case} by hand.")
            return
    counts = Counter(step.pass_name for step in steps if step.effect == "uncompared")
    if counts:
        verdict.notes.append(
            "Some outputs that differ could not be compared: "
            + ", ".join(f"{count} of {name}" for name, count in counts.most_common()) + ".")
